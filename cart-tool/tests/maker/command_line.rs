use std::io;

use cart_tool::commands::Cli;
use clap::{CommandFactory, Parser};

use crate::{CART_TOOL, Home, assert_has, page, printed};

/// The command and all those under it.
fn commands(command: &clap::Command) -> Vec<&clap::Command> {
    [command].into_iter().chain(command.get_subcommands().flat_map(commands)).collect()
}

/// Splits an example into words, up to its explanation or the shell's own syntax.
fn words(example: &str) -> Vec<&str> {
    let command = example.split("  ").next().unwrap().split([')', '|']).next().unwrap();
    let parts = command.split('\'').enumerate();
    parts
        .flat_map(|(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
        .collect()
}

#[test]
fn every_command_has_examples_that_parse() {
    for command in commands(&Cli::command()) {
        let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let (_, examples) = help.split_once("Examples:\n").unwrap_or_else(|| panic!("{command} has no examples"));
        for example in examples.lines().filter_map(|line| Some(&line[line.find("cart-tool ")?..])) {
            let error = Cli::try_parse_from(words(example)).err().filter(clap::Error::use_stderr);
            assert!(error.is_none(), "{example}: {}", error.unwrap());
        }
    }
}

#[test]
fn the_manual_lists_every_command() {
    let page = page("cart-tool");
    Cli::command().get_subcommands().for_each(|command| {
        assert!([' ', '`'].iter().any(|next| page.contains(&format!("`{command}{next}"))), "{command}");
    });
}

#[test]
fn every_game_defaults_to_the_current_folder() {
    for command in commands(&Cli::command()) {
        for game in command.get_arguments().filter(|argument| argument.get_id() == "game") {
            assert_eq!(game.get_default_values(), ["."], "{command}");
        }
    }
    let home = Home::new();
    home.write("game/cart.toml", "title = 'Here'");
    home.write("game/main.lua", "series.declare { { levels = enum.below(10), play = print } }");
    assert_has(&home.succeeds("game", "info"), &["Here"]);
    assert_has(&home.succeeds("game", "build"), &["game.cart"]);
    assert_eq!(home.succeeds("game", "levels encode 7"), home.succeeds("", "levels encode game 7"));
}

#[test]
fn the_version_and_completions_are_printed() {
    let home = Home::new();
    assert_eq!(home.succeeds("", "--version"), format!("cart-tool {}\n", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_has(&home.succeeds("", &format!("completions {shell}")), &["cart-tool", "rollback"]);
    }
}

#[test]
fn a_pipe_gets_no_colour() {
    let home = Home::new();
    for (args, status) in [("--help", 0), ("info", 1), ("--nonsense", 2)] {
        assert!(!printed(home.command(CART_TOOL).env("TERM", "xterm").arg(args), status).contains('\x1B'), "{args}");
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let home = Home::new();
    for args in ["new .", "completions bash", "stubs", "info", "build", "test", "bench --profile --frames 1"] {
        let (_, writer) = io::pipe().unwrap();
        assert_eq!(printed(home.command(CART_TOOL).args(args.split(' ')).stdout(writer), 141), "", "{args}");
    }
}
