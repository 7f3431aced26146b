//! A cart's series, asked from outside.
//!
//! Each question is an *errand*: the cart boots afresh and runs as far as `series.declare`, which hands it to
//! `errands.lua`. So no answer depends on what was asked before.

use everett_cart::Cart;
use num_bigint::BigUint;

use super::{Bot, Code, CodeError, Data, Outcome, Play, Progress, Skill};
use crate::limits::MAX_ERRAND_FRAMES;
use crate::{Console, Input, Status};

/// Why a question has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The cart does not pass [`Cart::validate`].
    #[error("{0}")]
    Invalid(String),
    /// The cart has no levels.
    #[error("the cart has no levels: it does not call series.declare in its first frame")]
    NoSeries,
    /// The cart has no such version, level, parameter or choice, or some Lua text does not compile. The message says
    /// what is valid.
    #[error("{0}")]
    Refused(String),
    /// The cart or the bot raised an error; this is the report, with its traceback.
    #[error("{0}")]
    Failed(String),
    /// A version or a number can have no code.
    #[error(transparent)]
    Code(#[from] CodeError),
}

/// One version of a series.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Version {
    /// From 1.
    pub number: u32,
    /// What the cart calls it; "Version 2" and so on by default.
    pub name: String,
    /// How many levels it has; `None` if they are infinite.
    pub count: Option<BigUint>,
    /// Its generator's parameters, as declared.
    pub parameters: Vec<Parameter>,
}

/// A parameter of a generator.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    /// Such as `theme`.
    pub name: String,
    /// As `tostring` gives them. The first is the default.
    pub choices: Vec<String>,
}

/// A tool's question and the cart's answer. They are no part of a state.
pub(crate) struct Errand {
    /// A function of `errands.lua` and its arguments, until the cart takes them.
    pub request: Option<Vec<Vec<u8>>>,
    pub answer: Option<Result<Data, String>>,
    /// The depth of the level's world, once it has started.
    pub level_depth: Option<u32>,
}

/// A console that answers questions about its cart's levels. Open one for each thread, and keep it: a question then
/// costs only the cart's own start-up. Save RAM is blank for each, and no picture is drawn unless asked for.
pub struct Series {
    pub(super) console: Console,
    versions: Vec<Version>,
}

impl Series {
    /// Runs the cart as far as its `series.declare`.
    pub fn open(cart: &Cart) -> Result<Series, Error> {
        let console = Console::new(cart).map_err(|error| Error::Invalid(error.to_string()))?;
        let mut series = Series { console, versions: Vec::new() };
        series.versions = (1..).zip(series.ask(&["describe"])?.items()).filter_map(version).collect();
        Ok(series)
    }

    /// At least one, oldest first.
    pub fn versions(&self) -> &[Version] {
        &self.versions
    }

    /// The version that new levels come from.
    pub fn latest(&self) -> &Version {
        self.versions.last().expect("a series has a version")
    }

    /// Reads what a user typed: a code, or else digits, which are a level's number in `version`. It fails unless the
    /// cart has that level.
    pub fn find(&mut self, code_or_number: &str, version: u32) -> Result<Code, Error> {
        let code = match code_or_number.trim().parse::<BigUint>() {
            Ok(number) => Code::new(version, number)?,
            Err(_) => code_or_number.parse()?,
        };
        self.ask(&["check", &code.to_string()]).map(|_| code)
    }

    /// The level that a code names.
    pub fn decode(&mut self, code: &Code) -> Result<Data, Error> {
        self.ask(&["decode", &code.to_string()])
    }

    /// The code of a level, given as a Lua expression.
    pub fn encode(&mut self, version: u32, level: &str) -> Result<Code, Error> {
        let level = level.trim_start_matches('\u{FEFF}');
        Ok(self.ask(&["encode", &version.to_string(), level])?.text().parse()?)
    }

    /// Runs a version's generator, after `math.randomseed(seed)`. Names and choices are matched in any letter case,
    /// and a parameter that is left out has its first choice.
    pub fn generate(&mut self, version: u32, parameters: &[(&str, &str)], seed: u64) -> Result<Code, Error> {
        let (version, seed) = (version.to_string(), seed.cast_signed().to_string());
        let mut request = vec!["generate", &version, &seed];
        request.extend(parameters.iter().flat_map(|&(name, choice)| [name, choice]));
        Ok(self.ask(&request)?.text().parse()?)
    }

    /// A level that is about to run its first frame. With a bot, that holds pad 1.
    pub fn start(&mut self, code: &Code, bot: Option<&Bot>) -> Play<'_> {
        let mut request = vec![b"play".to_vec(), code.to_string().into()];
        request.extend(bot.iter().flat_map(|bot| [bot.name.clone().into(), bot.source.clone()]));
        self.send(request);
        Play::new(self, bot.is_some())
    }

    /// Plays a level until it ends, or for `max_frames`.
    pub fn score(&mut self, code: &Code, skill: Skill, max_frames: u64) -> Result<Outcome, Error> {
        let (bot, replay) = match skill {
            Skill::Bot(bot) => (Some(bot), &[][..]),
            Skill::Replay(inputs) => (None, inputs),
        };
        let mut play = self.start(code, bot);
        let mut inputs = replay.iter().chain(replay.last().into_iter().cycle()).copied();
        for _ in 0..max_frames {
            if let Progress::Ended(score) = play.step(inputs.next().unwrap_or_default())? {
                return Ok(Outcome { score, ended: true, inputs: play.into_inputs() });
            }
        }
        Ok(Outcome { score: None, ended: false, inputs: play.into_inputs() })
    }

    fn send(&mut self, request: Vec<Vec<u8>>) {
        self.console.save_ram_mut().fill(0);
        self.console.machine.reset();
        self.console.machine.vm.take_output();
        self.console.machine.hardware.errand = Some(Errand { request: Some(request), answer: None, level_depth: None });
    }

    fn ask(&mut self, request: &[&str]) -> Result<Data, Error> {
        self.send(request.iter().map(|&part| part.into()).collect());
        self.run_until(Input::default(), |_| false)?;
        self.errand().answer.take().and_then(Result::ok).ok_or(Error::NoSeries)
    }

    pub(super) fn errand(&mut self) -> &mut Errand {
        self.console.machine.hardware.errand.as_mut().expect("an errand has been sent")
    }

    /// Finishes at least one frame, and more until the errand is answered or `is_enough`. Callbacks may block.
    pub(super) fn run_until(&mut self, input: Input, is_enough: fn(&Errand) -> bool) -> Result<(), Error> {
        for _ in 0..MAX_ERRAND_FRAMES {
            let machine = &mut self.console.machine;
            while !machine.tick(input) && !matches!(machine.status, Status::Failed(_)) {}
            let status = machine.status.clone();
            let errand = self.errand();
            match (&errand.answer, status) {
                (Some(Err(message)), _) => return Err(Error::Refused(message.clone())),
                (Some(Ok(_)), _) => return Ok(()),
                (_, Status::Failed(report)) => return Err(Error::Failed(report)),
                _ if errand.request.is_some() => return Err(Error::NoSeries),
                (_, Status::Ended(_)) => return Err(Error::Failed("the cart ended before it answered".into())),
                _ if is_enough(errand) => return Ok(()),
                _ => {}
            }
        }
        Err(Error::Failed(format!("the cart's callbacks blocked for {MAX_ERRAND_FRAMES} frames")))
    }
}

/// Reads what `errands.describe` says of one version.
fn version((number, described): (u32, &Data)) -> Option<Version> {
    let [name, count, parameters] = described.items() else { return None };
    let parameter = |parameter: &Data| {
        let (name, choices) = parameter.items().split_first()?;
        Some(Parameter { name: name.text(), choices: choices.iter().map(Data::text).collect() })
    };
    let count = if let Data::Integer(count) = count { count.to_biguint() } else { None };
    Some(Version {
        number,
        name: name.text(),
        count,
        parameters: parameters.items().iter().filter_map(parameter).collect(),
    })
}
