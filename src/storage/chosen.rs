//! The files that were dropped or chosen, with those in their folders.

use js_sys::{Array, Function, Promise, Uint8Array};
use partwise_formats::project::{Allowance, is_wanted, is_zip};
use partwise_message::{Diagnostic, msg};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, File, FileList};

#[wasm_bindgen]
extern "C" {
    /// A `DataTransfer`, one of its items, or a `File`: what they have for folders.
    type Holder;
    #[wasm_bindgen(method, getter)]
    fn items(this: &Holder) -> JsValue;
    #[wasm_bindgen(method, js_name = webkitGetAsEntry)]
    fn entry(this: &Holder) -> Option<Entry>;
    #[wasm_bindgen(method, getter, js_name = webkitRelativePath)]
    fn relative_path(this: &Holder) -> Option<String>;

    /// A `FileSystemEntry`.
    type Entry;
    #[wasm_bindgen(method, getter)]
    fn name(this: &Entry) -> String;
    #[wasm_bindgen(method, getter, js_name = isDirectory)]
    fn is_folder(this: &Entry) -> bool;
    #[wasm_bindgen(method)]
    fn file(this: &Entry, done: &Function, failed: &Function);
    #[wasm_bindgen(method, js_name = createReader)]
    fn reader(this: &Entry) -> Reader;

    type Reader;
    #[wasm_bindgen(method, js_name = readEntries)]
    fn next_entries(this: &Reader, done: &Function, failed: &Function);
}

/// A path, and what the file holds.
pub type NamedBytes = (String, Vec<u8>);

pub struct Chosen {
    /// Each with its path, which for one in a chosen folder starts with that folder.
    files: Vec<(String, File)>,
    /// Those that were dropped, and are still to be listed.
    folders: Vec<Entry>,
}

impl Chosen {
    pub fn listed(list: Option<FileList>) -> Self {
        let files = list.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index)));
        let with_path = |file: File| {
            let path = file.unchecked_ref::<Holder>().relative_path().filter(|path| !path.is_empty());
            (path.unwrap_or_else(|| file.name()), file)
        };
        Self { files: files.map(with_path).collect(), folders: Vec::new() }
    }

    pub fn dropped(data: &DataTransfer) -> Self {
        let items = Array::from(&data.unchecked_ref::<Holder>().items());
        let entries = items.iter().filter_map(|item| item.unchecked_ref::<Holder>().entry());
        let (folders, mut files): (Vec<_>, _) =
            (entries.filter(Entry::is_folder).collect(), Self::listed(data.files()).files);
        files.retain(|(path, _)| folders.iter().all(|folder| folder.name() != *path));
        Self { files, folders }
    }

    /// The file to open by its content, unless there is a folder, a zip or Java among several.
    pub fn single(&self) -> Option<File> {
        let is_project = |path: &String| is_zip(path) || path.contains('/') || self.files.len() > 1 && is_wanted(path);
        let is_single = self.folders.is_empty() && !self.files.iter().any(|(path, _)| is_project(path));
        self.files.first().filter(|_| is_single).map(|(_, file)| file.clone())
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty() && self.folders.is_empty()
    }

    /// The name of the project's folder or zip, if there is one.
    pub fn title(&self) -> String {
        let name = match (&self.folders[..], self.files.first()) {
            ([folder], None) => folder.name(),
            ([], Some((path, _))) if is_zip(path) => path[..path.len() - ".zip".len()].into(),
            ([], Some((path, _))) => path.split_once('/').unwrap_or_default().0.into(),
            _ => String::new(),
        };
        if name == "src" { String::new() } else { name }
    }

    /// The Java files and the zips.
    pub async fn read_project(self) -> Result<Vec<NamedBytes>, Diagnostic> {
        let mut allowance = Allowance::default();
        let take = |path: &str, bytes| {
            allowance.visit()?;
            let is_taken = is_wanted(path) || is_zip(path) && !path.contains('/');
            if is_taken && !path.ends_with('/') { allowance.take(path, bytes).map(|()| true) } else { Ok(is_taken) }
        };
        self.read_those(take).await
    }

    /// `take` is given each path and size, and says whether it is wanted, or that there is too much, before anything is
    /// read. The path of a folder ends with `/`.
    pub async fn read_those(
        self,
        mut take: impl FnMut(&str, u64) -> Result<bool, Diagnostic>,
    ) -> Result<Vec<NamedBytes>, Diagnostic> {
        let mut files = Vec::new();
        for (path, file) in self.files {
            files.extend(take(&path, file.size() as u64)?.then_some((path, file)));
        }
        let mut folders: Vec<_> = self.folders.into_iter().map(|folder| (folder.name() + "/", folder)).collect();
        while let Some((path, folder)) = folders.pop() {
            let reader = folder.reader();
            loop {
                let next = Promise::new(&mut |done, failed| reader.next_entries(&done, &failed));
                let entries: Array = awaited(&path, next).await?.unchecked_into();
                if entries.length() == 0 {
                    break;
                }
                for entry in entries.iter().map(JsCast::unchecked_into::<Entry>) {
                    let path = format!("{path}{}{}", entry.name(), if entry.is_folder() { "/" } else { "" });
                    if entry.is_folder() {
                        folders.extend(take(&path, 0)?.then_some((path, entry)));
                    } else {
                        let file = Promise::new(&mut |done, failed| entry.file(&done, &failed));
                        let file: File = awaited(&path, file).await?.unchecked_into();
                        files.extend(take(&path, file.size() as u64)?.then_some((path, file)));
                    }
                }
            }
        }
        let mut contents = Vec::new();
        for (path, file) in files {
            let bytes = Uint8Array::new(&awaited(&path, file.array_buffer()).await?).to_vec();
            contents.push((path, bytes));
        }
        Ok(contents)
    }
}

async fn awaited(path: &str, promise: Promise) -> Result<JsValue, Diagnostic> {
    JsFuture::from(promise).await.map_err(|_| Diagnostic::error(msg!("open.unreadable", name = path)))
}
