//! One module a command, each with its `Args` and its `run`.

pub mod build;
pub mod info;

/// What the user asked for. Each command's help is the comment on its `Args`.
#[derive(clap::Subcommand)]
#[expect(missing_docs, reason = "clap would show a variant's comment in place of the command's own help")]
pub enum Command {
    Build(build::Args),
    Info(info::Args),
}

impl Command {
    /// Does it.
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Build(args) => build::run(args),
            Self::Info(args) => info::run(args),
        }
    }
}
