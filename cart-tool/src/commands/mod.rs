//! One module a command, each with its `Args` and its `run`.

pub mod bench;
pub mod build;
pub mod completions;
pub mod debug;
pub mod eval;
pub mod exec;
pub mod export;
pub mod info;
pub mod install;
pub mod invaders;
pub mod levels;
pub mod new;
pub mod recover;
pub mod run;
pub mod score;
pub mod stubs;
pub mod studio;
pub mod test;

/// Builds, plays and tests Everett cartridges
#[derive(clap::Parser)]
#[command(
    version,
    after_help = "Examples:
  cart-tool studio          make a game in one window, with nothing else installed
  cart-tool new my-game     start a game
  cart-tool run my-game     play it, and see each change as you save it
  cart-tool build my-game   make my-game.cart
  cart-tool help run        say more about a command"
)]
pub struct Cli {
    /// What to do.
    #[command(subcommand)]
    pub command: Command,
}

/// What the user asked for. Each command's help is the comment on its `Args`.
#[derive(clap::Subcommand)]
#[expect(missing_docs, reason = "clap would show a variant's comment in place of the command's own help")]
pub enum Command {
    New(new::Args),
    Studio(studio::Args),
    Run(run::Args),
    Build(build::Args),
    Export(export::Args),
    Info(info::Args),
    Exec(exec::Args),
    Eval(eval::Args),
    Debug(debug::Args),
    Test(test::Args),
    Bench(bench::Args),
    Recover(recover::Args),
    Levels(levels::Args),
    Score(score::Args),
    Invaders(invaders::Args),
    Install(install::Args),
    Stubs(stubs::Args),
    Completions(completions::Args),
}

impl Command {
    /// Does it.
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Self::New(args) => new::run(args),
            Self::Studio(args) => studio::run(args),
            Self::Run(args) => run::run(args),
            Self::Build(args) => build::run(args),
            Self::Export(args) => export::run(args),
            Self::Info(args) => info::run(args),
            Self::Exec(args) => exec::run(args),
            Self::Eval(args) => eval::run(args),
            Self::Debug(args) => debug::run(args),
            Self::Test(args) => test::run(args),
            Self::Bench(args) => bench::run(args),
            Self::Recover(args) => recover::run(args),
            Self::Levels(args) => levels::run(args),
            Self::Score(args) => score::run(args),
            Self::Invaders(args) => invaders::run(args),
            Self::Install(args) => install::run(args),
            Self::Stubs(args) => stubs::run(args),
            Self::Completions(args) => completions::run(args),
        }
    }
}
