//! Single values in local storage, such as the theme. Each is under the key `partwise.NAME`.

use leptos::prelude::window;
use web_sys::Storage;

/// `None` where the browser blocks site data.
pub(super) fn storage() -> Option<Storage> {
    window().local_storage().ok().flatten()
}

pub fn read(name: &str) -> Option<String> {
    storage()?.get_item(&format!("partwise.{name}")).ok()?
}

/// Says whether storage took it.
pub fn write(name: &str, value: &str) -> bool {
    storage().is_some_and(|storage| storage.set_item(&format!("partwise.{name}"), value).is_ok())
}
