//! A game's saves in the browser's local storage, which other tabs and other games share.
//!
//! ```text
//! everett-save-KEY            the save, in base64, less the zeros at its end
//! everett-save-KEY-spare      its second copy
//! everett-save-KEY-backup-1   a backup
//! everett-save-KEY-title      the title of the game that last wrote the save
//! ...-time                    when a save, its copy or a backup was made
//! ```

use anyhow::{Result, anyhow};
use base64::prelude::*;
use everett_console::memory::SAVE_RAM_BYTES;
use everett_session::saves::{Outcome, Saves, Slot, Storage, Stored, Write};
use wasm_bindgen::prelude::*;

// These are in `page/storage.js`.
#[wasm_bindgen]
extern "C" {
    fn storedItem(key: &str) -> Option<String>;
    fn storedKeys() -> Vec<String>;
    /// Gives the reason if it fails.
    fn storeItem(key: &str, value: Option<&str>) -> Option<String>;
    fn formatTime(seconds: f64) -> String;
    #[wasm_bindgen(js_namespace = Date, js_name = now)]
    fn milliseconds_since_1970() -> f64;
}

/// Opens a game's saves. Those that release 0.1.0 left under `former_keys` are copied in, each of them once.
pub fn open(key: &str, former_keys: &[String], title: &str) -> Result<Saves> {
    let mut saves = Saves::new(LocalStorage::new(key, title));
    for former in former_keys.iter().map(|former| LocalStorage::new(former, title)) {
        let mark = format!("{}-copied", former.prefix);
        if let Some(save) = former.read(Slot::Main)?
            && storedItem(&mark).as_deref() != Some(key)
        {
            saves.carry_over(save)?;
            if saves.failure().is_none() {
                storeItem(&mark, Some(key));
            }
        }
    }
    Ok(saves)
}

struct LocalStorage {
    prefix: String,
    title: String,
}

impl LocalStorage {
    fn new(key: &str, title: &str) -> Self {
        Self { prefix: format!("everett-save-{key}"), title: title.into() }
    }

    fn key(&self, slot: Slot) -> String {
        match slot {
            Slot::Main => self.prefix.clone(),
            Slot::Spare => format!("{}-spare", self.prefix),
            Slot::Backup(number) => format!("{}-backup-{number}", self.prefix),
        }
    }

    fn replace(&self, write: &Write) -> Result<Outcome> {
        if let Some(found) = self.read(write.slot)?.filter(|found| !write.may_replace(&found.bytes)) {
            return Ok(Outcome::Conflict(found.bytes));
        }
        let (key, content) = (self.key(write.slot), write.content.as_ref());
        if let Some(reason) = storeItem(&key, content.map(|content| encode(&content.bytes)).as_deref()) {
            return Err(anyhow!(reason));
        }
        // Failing this, only the save's label is wrong.
        storeItem(&format!("{key}-time"), content.and_then(|content| Some(content.time?.to_string())).as_deref());
        if write.slot == Slot::Main {
            storeItem(&format!("{key}-title"), Some(&self.title));
        }
        Ok(Outcome::Done)
    }
}

impl Storage for LocalStorage {
    fn name(&self, _: Slot) -> String {
        "The save in this browser".into()
    }

    fn read(&self, slot: Slot) -> Result<Option<Stored>> {
        let key = self.key(slot);
        let time = storedItem(&format!("{key}-time")).and_then(|time| time.parse().ok());
        Ok(storedItem(&key).map(|text| Stored { bytes: decode(text), time }))
    }

    fn other_title(&self) -> Option<String> {
        storedItem(&format!("{}-title", self.prefix)).filter(|title| *title != self.title)
    }

    fn backups(&self) -> Vec<u32> {
        let prefix = format!("{}-backup-", self.prefix);
        storedKeys().iter().filter_map(|key| key.strip_prefix(&prefix)?.parse().ok()).collect()
    }

    fn write(&mut self, write: &Write, _: bool) -> Option<Result<Outcome>> {
        Some(self.replace(write))
    }

    fn now(&self) -> u64 {
        (milliseconds_since_1970() / 1000.0) as u64
    }

    fn format_time(&self, time: u64) -> String {
        formatTime(time as f64)
    }
}

/// Text that is not a save comes through as it is, so that it can be seen to be damaged, and backed up.
fn decode(text: String) -> Vec<u8> {
    match BASE64_STANDARD.decode(&text) {
        Ok(mut bytes) if bytes.len() <= SAVE_RAM_BYTES => {
            bytes.resize(SAVE_RAM_BYTES, 0);
            bytes
        }
        _ => text.into_bytes(),
    }
}

fn encode(bytes: &[u8]) -> String {
    if bytes.len() != SAVE_RAM_BYTES {
        return String::from_utf8_lossy(bytes).into_owned();
    }
    BASE64_STANDARD.encode(&bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)])
}
