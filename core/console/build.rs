//! Makes the table of natives from their declarations in `api/`. A declaration is a line of Lua with a comment that
//! names the Rust behind it, as a path from the `api` module:
//!
//! ```text
//! function os.post(key, value, ...) end -- native os::post
//! function os.read(key) end -- native os::read, read-only
//! function os.near(key, x, y, r) end -- native near::near, read-only as near::near_without_caching
//! mem.WORK_RAM = 0x00000000 -- native memory::WORK_RAM
//! ```
//!
//! Bots may call only what is marked read-only.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=api");
    let mut paths = fs::read_dir("api")?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "lua"));
    paths.sort();

    let (mut natives, mut declarations) = (String::new(), String::new());
    for path in &paths {
        let name = path.file_name().and_then(|name| name.to_str()).ok_or("a file's name is not UTF-8")?;
        declarations += &format!("({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/api/{name}\"))),\n");
        for line in fs::read_to_string(path)?.lines() {
            natives += &native(line).ok_or_else(|| malformed(path, line))?;
        }
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("Cargo did not set OUT_DIR")?);
    fs::write(out.join("natives.rs"), format!("&[\n{natives}]"))?;
    Ok(fs::write(out.join("declarations.rs"), format!("&[\n{declarations}]"))?)
}

/// The row of the table that a line declares, which is empty if it declares nothing.
fn native(line: &str) -> Option<String> {
    let function = line.strip_prefix("function ");
    let Some((lua, directive)) = line.split_once(" -- native ") else { return function.is_none().then(String::new) };
    let Some(function) = function else {
        return Some(format!("({:?}, Native::Constant({directive} as _)),\n", lua.split_once(" = ")?.0));
    };
    let (run, read_only) = match directive.split_once(", ") {
        None => (directive, "None".to_owned()),
        Some((run, "read-only")) => (run, format!("Some({run})")),
        Some((run, other)) => (run, format!("Some({})", other.strip_prefix("read-only as ")?)),
    };
    Some(format!("({:?}, Native::Function {{ run: {run}, read_only: {read_only} }}),\n", function.split_once('(')?.0))
}

fn malformed(path: &Path, line: &str) -> String {
    format!("{}: `{line}` needs a comment such as `-- native os::read, read-only`", path.display())
}
