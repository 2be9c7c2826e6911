// What is said before the page's program, and with it the catalogues, has arrived. The translations are machine-made.

/** @typedef {"file" | "sandbox" | "noWebAssembly" | "old" | "download" | "crash"} Cause */
/** @typedef {Record<Cause | "loading" | "cannotStart" | "reload" | "newer" | "close", string>} Words */

const BROWSERS = "Chrome 111, Edge 111, Firefox 122, Safari 16.4";

/** @type {Record<string, Words>} */
const WORDS = {
  en: {
    loading: "Loading…",
    cannotStart: "Partwise cannot start",
    file: "It was opened as a file, and it needs a web server. Run “python3 -m http.server” in its folder, then open http://localhost:8000.",
    sandbox: "The frame that holds it is too restricted: its sandbox needs allow-same-origin. Open this address in a tab of its own.",
    noWebAssembly: "It needs WebAssembly, which is switched off here. Lockdown Mode and strict security settings do that. Exempt this site from them, or use another browser.",
    old: `This browser or device is too old for it. The oldest browsers that it supports are ${BROWSERS}.`,
    download: "One of its files did not arrive whole, or was refused. Check your connection. If that does not help, show this to whoever runs the site.",
    crash: "It failed while starting. Your saved work is unharmed.",
    reload: "Reload",
    newer: "A newer version of Partwise is ready.",
    close: "Close",
  },
  de: {
    loading: "Wird geladen…",
    cannotStart: "Partwise kann nicht starten",
    file: "Es wurde als Datei geöffnet, braucht aber einen Webserver. Führe in seinem Ordner „python3 -m http.server“ aus und öffne dann http://localhost:8000.",
    sandbox: "Der umgebende Frame ist zu stark eingeschränkt: Seine Sandbox braucht allow-same-origin. Öffne diese Adresse in einem eigenen Tab.",
    noWebAssembly: "Es braucht WebAssembly, das hier abgeschaltet ist. Der Blockierungsmodus und strenge Sicherheitseinstellungen bewirken das. Nimm diese Website davon aus oder verwende einen anderen Browser.",
    old: `Dieser Browser oder dieses Gerät ist zu alt. Die ältesten unterstützten Browser sind ${BROWSERS}.`,
    download: "Eine seiner Dateien kam nicht vollständig an oder wurde verweigert. Prüfe deine Verbindung. Hilft das nicht, zeige dies der Person, die die Website betreibt.",
    crash: "Beim Start ist ein Fehler aufgetreten. Deine gespeicherte Arbeit ist unversehrt.",
    reload: "Neu laden",
    newer: "Eine neuere Version von Partwise ist bereit.",
    close: "Schließen",
  },
  es: {
    loading: "Cargando…",
    cannotStart: "Partwise no puede iniciarse",
    file: "Se abrió como archivo y necesita un servidor web. Ejecuta «python3 -m http.server» en su carpeta y abre http://localhost:8000.",
    sandbox: "El marco que lo contiene está demasiado restringido: su sandbox necesita allow-same-origin. Abre esta dirección en una pestaña propia.",
    noWebAssembly: "Necesita WebAssembly, que aquí está desactivado. El modo de aislamiento y los ajustes de seguridad estrictos lo desactivan. Excluye este sitio de ellos o usa otro navegador.",
    old: `Este navegador o dispositivo es demasiado antiguo. Los navegadores más antiguos que admite son ${BROWSERS}.`,
    download: "Uno de sus archivos no llegó entero o fue rechazado. Comprueba tu conexión. Si no basta, muestra esto a quien administra el sitio.",
    crash: "Falló al iniciarse. Tu trabajo guardado está intacto.",
    reload: "Recargar",
    newer: "Hay una versión más reciente de Partwise.",
    close: "Cerrar",
  },
  pt: {
    loading: "Carregando…",
    cannotStart: "O Partwise não consegue iniciar",
    file: "Ele foi aberto como arquivo e precisa de um servidor web. Execute “python3 -m http.server” na pasta dele e abra http://localhost:8000.",
    sandbox: "O quadro que o contém é restrito demais: o sandbox precisa de allow-same-origin. Abra este endereço em uma aba própria.",
    noWebAssembly: "Ele precisa de WebAssembly, que está desativado aqui. O Modo de Bloqueio e configurações de segurança rígidas fazem isso. Abra uma exceção para este site ou use outro navegador.",
    old: `Este navegador ou dispositivo é antigo demais. Os navegadores mais antigos que ele aceita são ${BROWSERS}.`,
    download: "Um dos arquivos não chegou inteiro ou foi recusado. Verifique sua conexão. Se não resolver, mostre isto a quem administra o site.",
    crash: "Ele falhou ao iniciar. Seu trabalho salvo está intacto.",
    reload: "Recarregar",
    newer: "Há uma versão mais recente do Partwise.",
    close: "Fechar",
  },
  ru: {
    loading: "Загрузка…",
    cannotStart: "Partwise не может запуститься",
    file: "Страница открыта как файл, а ей нужен веб-сервер. Выполните в её папке «python3 -m http.server» и откройте http://localhost:8000.",
    sandbox: "Фрейм, в котором открыта страница, слишком ограничен: его атрибуту sandbox нужно значение allow-same-origin. Откройте этот адрес в отдельной вкладке.",
    noWebAssembly: "Нужен WebAssembly, а здесь он отключён. Так действуют режим блокировки и строгие настройки безопасности. Сделайте исключение для этого сайта или откройте другой браузер.",
    old: `Этот браузер или устройство устарели. Самые старые поддерживаемые браузеры: ${BROWSERS}.`,
    download: "Один из файлов загрузился не полностью или недоступен. Проверьте соединение. Если это не поможет, покажите это сообщение администратору сайта.",
    crash: "При запуске произошла ошибка. Сохранённая работа не пострадала.",
    reload: "Перезагрузить",
    newer: "Готова новая версия Partwise.",
    close: "Закрыть",
  },
};

/**
 * The first of these languages that the page speaks, or else English.
 * @param {string[]} tags such as `pt-BR`
 */
export function wordsFor(tags) {
  const language = tags.map((tag) => tag.split("-")[0].toLowerCase()).find((tag) => Object.keys(WORDS).includes(tag)) ?? "en";
  return { language, words: WORDS[language] };
}
