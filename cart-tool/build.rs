//! Builds `core/web` for WebAssembly, to be put inside cart-tool. Writes `web_module.rs`: an expression that gives either
//! an `everett_web::Module` or the reason why there is none. For `scripts/site`, it builds the studio in the same way.
//! It also gathers the licences that an exported page or program must carry.

#[path = "build/licences.rs"]
mod licences;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
const SWITCH: &str = "EVERETT_NO_WEB";
/// Gives a debug cart-tool the console of a release.
const RELEASE_SWITCH: &str = "EVERETT_RELEASE_WEB";
/// Names a folder for the modules of the studio's site.
const SITE: &str = "EVERETT_SITE";

const PACKAGED: &str = "it was built from a crate package, which lacks the workspace that the browser's console is \
    built in. Use a release's cart-tool, or install one from the repository: cargo install --locked --git URL cart-tool";
const NO_TARGET: &str = "Rust had no wasm32-unknown-unknown target when it was built. Run `rustup target add \
    wasm32-unknown-unknown`, or install conda-forge's rust and rust-std-wasm32-unknown-unknown in one version. Then \
    build cart-tool again; `cargo install` needs --force for that";

fn main() -> Result<()> {
    let out = path_in("OUT_DIR")?;
    let workspace = path_in("CARGO_MANIFEST_DIR")?.parent().context("cart-tool has no parent folder")?.to_owned();
    // Every exported game has a copy of the player, so it is linked with no symbols. MSVC keeps them apart anyway.
    if env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "gnu") {
        println!("cargo::rustc-link-arg-bin=everett-player=-s");
    }
    if env::var_os("CARGO_FEATURE_WINDOW").is_some() {
        fs::write(out.join("player-licences.txt"), licences::of_player()?)?;
    }
    println!("cargo::rerun-if-env-changed={SWITCH}");
    println!("cargo::rerun-if-env-changed={SITE}");
    let module = if env::var_os(SWITCH).is_some_and(|value| !value.is_empty()) {
        format!("Err(\"it was built with {SWITCH} set\")")
    } else if !workspace.join("core/web/Cargo.toml").exists() {
        format!("Err({PACKAGED:?})")
    } else if !has_target()? {
        format!("Err({NO_TARGET:?})")
    } else {
        build(&workspace, &out).with_context(|| format!("cannot build core/web; {SWITCH}=1 leaves it out"))?;
        r#"Ok(everett_web::Module {
            wasm: include_bytes!("everett_web_bg.wasm"),
            bindings: include_str!("everett_web.js"),
            licences: include_str!("licences.txt"),
        })"#
        .into()
    };
    Ok(fs::write(out.join("web_module.rs"), module)?)
}

fn path_in(variable: &str) -> Result<PathBuf> {
    env::var_os(variable).map(PathBuf::from).with_context(|| format!("Cargo did not set {variable}"))
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}

fn output(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{:?} failed", command.get_program());
    Ok(String::from_utf8(output.stdout)?)
}

/// If not, this script runs again once the toolchain has gained any target.
fn has_target() -> Result<bool> {
    let libraries = output(Command::new(path_in("RUSTC")?).args(["--print", "target-libdir", "--target", TARGET]))?;
    let libraries = Path::new(libraries.trim_end());
    let exists = libraries.is_dir();
    if !exists {
        watch(libraries.ancestors().nth(2).context("the toolchain has no folder of targets")?);
    }
    Ok(exists)
}

fn build(workspace: &Path, out: &Path) -> Result<()> {
    println!("cargo::rerun-if-env-changed={RELEASE_SWITCH}");
    let target_dir = target_dir()?;
    let (wasm, messages) = compile(workspace, &target_dir, "everett-web")?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(&wasm).no_modules(true)?.typescript(true).remove_name_section(true).generate(out)?;
    // For scripts/lint.
    fs::copy(out.join("everett_web.d.ts"), target_dir.join("everett_web.d.ts"))?;

    let Packages { ours, others } = packages_for_target(&messages)?;
    fs::write(out.join("licences.txt"), licences::of_page(&others)?)?;
    for package in ours {
        ["src", "Cargo.toml"].iter().for_each(|part| watch(&package.join(part)));
    }
    ["Cargo.toml", "Cargo.lock", "LICENSE-MIT"].iter().for_each(|file| watch(&workspace.join(file)));
    env::var_os(SITE).map_or(Ok(()), |site| build_studio(workspace, &target_dir, out, site.as_ref()))
}

/// The site gets the console's module too, to put in the pages that it exports.
fn build_studio(workspace: &Path, target_dir: &Path, out: &Path, site: &Path) -> Result<()> {
    let (wasm, _) = compile(workspace, target_dir, "everett-studio")?;
    Bindgen::new().input_path(&wasm).web(true)?.typescript(true).remove_name_section(true).generate(site)?;
    for file in ["everett_web_bg.wasm", "everett_web.js", "licences.txt"] {
        fs::copy(out.join(file), site.join(format!("console-{file}")))?;
    }
    watch(site);
    Ok(())
}

/// Gives a package's module, and Cargo's messages.
fn compile(workspace: &Path, target_dir: &Path, package: &str) -> Result<(PathBuf, String)> {
    let is_release = env::var("PROFILE")? == "release" || env::var_os(RELEASE_SWITCH).is_some();
    let (profile, folder) = if is_release { ("web", "web") } else { ("dev", "debug") };
    let messages = output(cargo(workspace, target_dir)?.args(["--package", package, "--profile", profile]))?;
    Ok((target_dir.join(TARGET).join(folder).join(package.replace('-', "_") + ".wasm"), messages))
}

/// The outer Cargo has its own folder locked. Ours is beside the host's build scripts, as in `target/release/web`, so
/// that builds, checks, lints and cross builds of one profile share it.
fn target_dir() -> Result<PathBuf> {
    let script = env::current_exe()?;
    let scripts = script.ancestors().find(|folder| folder.ends_with("build"));
    scripts.map_or_else(|| path_in("OUT_DIR").map(|out| out.join("web")), |scripts| Ok(scripts.with_file_name("web")))
}

/// A Cargo that has none of what the outer one was told about its own target.
fn cargo(workspace: &Path, target_dir: &Path) -> Result<Command> {
    let mut cargo = Command::new(path_in("CARGO")?);
    cargo.current_dir(workspace).args(["rustc", "--locked", "--crate-type", "cdylib"]);
    cargo.args(["--target", TARGET, "--message-format", "json-render-diagnostics"]);
    let prefixes =
        ["CARGO_CFG_", "CARGO_FEATURE_", "CARGO_TARGET_", "CLIPPY_", "RUSTC_WORKSPACE_WRAPPER", "RUSTC_LINKER"];
    for (name, _) in env::vars_os() {
        if prefixes.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            cargo.env_remove(name);
        }
    }
    // The compiler recurses as deep as a cart's code nests, so it gets the stack that a desktop gives it.
    let mut flags = vec!["-Ctarget-feature=+simd128".to_owned(), format!("-Clink-arg=-zstack-size={}", 8 << 20)];
    // Panic messages hold paths, and a published page should not name its builder.
    for private in [env::home_dir(), path_in("CARGO_HOME").ok()].into_iter().flatten() {
        flags.push(format!("--remap-path-prefix={}=~", private.display()));
    }
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1F"));
    // A development build is quick to make and keeps its overflow checks. This keeps its page small enough to test.
    cargo.env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_PROFILE_DEV_DEBUG_ASSERTIONS", "false");
    cargo.env("CARGO_PROFILE_DEV_OVERFLOW_CHECKS", "true").env("CARGO_PROFILE_DEV_OPT_LEVEL", "s");
    // The site has too many crates to optimise in a development build. Only these are slow without it.
    if env::var_os(SITE).is_some() {
        let levels = [(r#""*""#, 0), ("libm", 1), ("miniz_oxide", 1), ("xxhash-rust", 1), ("lz4_flex", 1)];
        cargo.args(levels.map(|(name, level)| format!("--config=profile.dev.package.{name}.opt-level={level}")));
    }
    cargo.env("CARGO_TARGET_DIR", target_dir).env("CARGO_BUILD_BUILD_DIR", target_dir);
    Ok(cargo)
}

/// By their folders.
#[derive(Default)]
struct Packages {
    ours: BTreeSet<PathBuf>,
    others: BTreeSet<PathBuf>,
}

/// Those that Cargo's messages say were built for WebAssembly.
fn packages_for_target(messages: &str) -> Result<Packages> {
    let mut packages = Packages::default();
    for message in messages.lines() {
        let message: serde_json::Value = serde_json::from_str(message)?;
        if let (Some(manifest), Some(file)) = (message["manifest_path"].as_str(), message["filenames"][0].as_str())
            && Path::new(file).iter().any(|folder| folder == TARGET)
        {
            let is_ours = message["package_id"].as_str().is_some_and(|id| id.starts_with("path+"));
            let set = if is_ours { &mut packages.ours } else { &mut packages.others };
            set.extend(Path::new(manifest).parent().map(Path::to_owned));
        }
    }
    Ok(packages)
}
