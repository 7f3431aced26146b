//! One module a command, each with its `Args` and its `run`.

pub mod bench;
pub mod build;
pub mod exec;
pub mod info;
pub mod invaders;
pub mod levels;
pub mod recover;
pub mod run;
pub mod score;
pub mod test;

/// What the user asked for. Each command's help is the comment on its `Args`.
#[derive(clap::Subcommand)]
#[expect(missing_docs, reason = "clap would show a variant's comment in place of the command's own help")]
pub enum Command {
    Build(build::Args),
    Info(info::Args),
    Run(run::Args),
    Exec(exec::Args),
    Test(test::Args),
    Bench(bench::Args),
    Recover(recover::Args),
    Levels(levels::Args),
    Score(score::Args),
    Invaders(invaders::Args),
}

impl Command {
    /// Does it.
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Build(args) => build::run(args),
            Self::Info(args) => info::run(args),
            Self::Run(args) => run::run(args),
            Self::Exec(args) => exec::run(args),
            Self::Test(args) => test::run(args),
            Self::Bench(args) => bench::run(args),
            Self::Recover(args) => recover::run(args),
            Self::Levels(args) => levels::run(args),
            Self::Score(args) => score::run(args),
            Self::Invaders(args) => invaders::run(args),
        }
    }
}
