//! One play of one level.

use everett_console::Input;
use everett_video::Frame;

use crate::bot::{Bot, BotPlayer};
use crate::data::Score;
use crate::error::Error;
use crate::request::Connection;

/// Who plays a level.
#[derive(Clone, Copy, Debug)]
pub enum Skill<'a> {
    /// The input of each frame, from the level's first. The last one stays held.
    Replay(&'a [Input]),
    /// A bot, on pad 1.
    Bot(&'a Bot),
}

/// How a play went.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// `None` if the frames ran out, or the level ended with no score, as when a player gives up.
    pub score: Option<Score>,
    /// Whether the level ended before the frames ran out.
    pub ended: bool,
    /// The input of each frame that was played. As a replay, it gives the same outcome, here or in a cart that starts
    /// in this level. Only a bot that changes the cart's tables can break that, so replay a bot that is not trusted.
    pub inputs: Vec<Input>,
}

/// How a play stands.
#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    /// The level has more frames.
    Playing,
    /// The level has had its last frame, and this is its score, if it gave one.
    Ended(Option<Score>),
}

/// A level in progress, from [`Series::start`](crate::Series::start).
pub struct Play<'a> {
    connection: &'a mut Connection,
    bot: Option<BotPlayer>,
    inputs: Vec<Input>,
}

impl Play<'_> {
    pub(super) fn new(connection: &mut Connection, has_bot: bool) -> Play<'_> {
        Play { connection, bot: has_bot.then(BotPlayer::default), inputs: Vec::new() }
    }

    /// Runs one frame, unless the level has ended. A bot's input replaces all but pads 2 to 4.
    ///
    /// The first step is the one to refuse a level that the cart does not have, or a bot that does not compile.
    pub fn step(&mut self, mut input: Input) -> Result<Progress, Error> {
        if self.connection.exchange.answer.is_none() {
            if let Some(bot) = &mut self.bot {
                let own = bot.next_input(&mut self.connection.console).map_err(Error::Failed)?;
                (input.pads[0], input.sticks[0]) = (own.pads[0], own.sticks[0]);
                input = Input { pads: input.pads, sticks: input.sticks, ..own };
            }
            self.connection.run_until(input, |exchange| exchange.level_depth.is_some())?;
            self.inputs.push(input);
            // The score reaches `requests.lua` in the frame after the level's last.
            if Some(self.connection.console.world_depth()) < self.connection.exchange.level_depth {
                self.connection.run_until(input.held(), |_| false)?;
            }
        }
        match &self.connection.exchange.answer {
            None => Ok(Progress::Playing),
            Some(Ok(answer)) => Ok(Progress::Ended(answer.items().first().and_then(Score::from_data))),
            Some(Err(message)) => Err(Error::Refused(message.clone())),
        }
    }

    /// The last frame, for a renderer.
    pub fn frame(&mut self) -> Frame<'_> {
        self.connection.console.frame()
    }

    /// Takes what the cart and the bot have printed.
    pub fn take_printed(&mut self) -> Vec<u8> {
        self.connection.console.take_printed()
    }

    /// The input of each frame so far.
    pub fn into_inputs(self) -> Vec<Input> {
        self.inputs
    }
}
