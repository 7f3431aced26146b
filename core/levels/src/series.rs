//! A cart's series, asked from outside.

use everett_cart::Cart;
use everett_console::Code;
use num_bigint::BigUint;

use crate::bot::Bot;
use crate::data::Data;
use crate::error::Error;
use crate::play::{Outcome, Play, Progress, Skill};
use crate::request::Connection;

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

/// A console that answers questions about its cart's levels. Open one for each thread, and keep it: a question then
/// costs only the cart's own start-up. Save RAM is blank for each, and no picture is drawn unless asked for.
pub struct Series {
    connection: Connection,
    versions: Vec<Version>,
}

impl Series {
    /// Runs the cart as far as its `series.declare`.
    pub fn open(cart: &Cart) -> Result<Series, Error> {
        let mut connection = Connection::new(cart)?;
        let versions = (1..).zip(connection.ask(&["describe"])?.items()).filter_map(version).collect();
        Ok(Series { connection, versions })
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
        self.connection.ask(&["check", &code.to_string()]).map(|_| code)
    }

    /// The level that a code names.
    pub fn decode(&mut self, code: &Code) -> Result<Data, Error> {
        self.connection.ask(&["decode", &code.to_string()])
    }

    /// The code of a level, given as a Lua expression.
    pub fn encode(&mut self, version: u32, level: &str) -> Result<Code, Error> {
        let level = level.trim_start_matches('\u{FEFF}');
        Ok(self.connection.ask(&["encode", &version.to_string(), level])?.text().parse()?)
    }

    /// Runs a version's generator, after `math.randomseed(seed)`. Names and choices are matched in any letter case,
    /// and a parameter that is left out has its first choice.
    pub fn generate(&mut self, version: u32, parameters: &[(&str, &str)], seed: u64) -> Result<Code, Error> {
        let (version, seed) = (version.to_string(), seed.cast_signed().to_string());
        let mut request = vec!["generate", &version, &seed];
        request.extend(parameters.iter().flat_map(|&(name, choice)| [name, choice]));
        Ok(self.connection.ask(&request)?.text().parse()?)
    }

    /// A level that is about to run its first frame. With a bot, that holds pad 1.
    pub fn start(&mut self, code: &Code, bot: Option<&Bot>) -> Play<'_> {
        let mut request = vec![b"play".to_vec(), code.to_string().into()];
        request.extend(bot.iter().flat_map(|bot| [bot.name.clone().into(), bot.source.clone()]));
        self.connection.send(request);
        Play::new(&mut self.connection, bot.is_some())
    }

    /// Plays a level until it ends, or for `max_frames`.
    pub fn score(&mut self, code: &Code, skill: Skill, max_frames: u64) -> Result<Outcome, Error> {
        let (bot, replay) = match skill {
            Skill::Bot(bot) => (Some(bot), &[][..]),
            Skill::Replay(inputs) => (None, inputs),
        };
        let mut play = self.start(code, bot);
        let mut inputs = replay.iter().copied().chain(replay.last().map(|last| last.held()).into_iter().cycle());
        for _ in 0..max_frames {
            if let Progress::Ended(score) = play.step(inputs.next().unwrap_or_default())? {
                return Ok(Outcome { score, ended: true, inputs: play.into_inputs() });
            }
        }
        Ok(Outcome { score: None, ended: false, inputs: play.into_inputs() })
    }
}

/// Reads what `requests.describe` says of one version.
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
