//! Asking a cart a question.
//!
//! For each request the cart boots afresh and runs as far as `series.declare`, which takes the request and hands it to
//! the library's `requests.lua`. So no answer depends on what was asked before.

use everett_cart::Cart;
use everett_console::{Call, Hook, Input, Status, ToolConsole};
use everett_lua::{Step, Value, Vm};

use crate::data::Data;
use crate::error::Error;
use crate::limits::MAX_CALLBACK_FRAMES;

/// A request and its answer. They are no part of the console's state.
#[derive(Default)]
pub(crate) struct Exchange {
    /// The name of a function of `requests.lua` and its arguments, until the cart takes them.
    request: Option<Vec<Vec<u8>>>,
    pub answer: Option<Result<Data, String>>,
    /// The depth of the level's world, once it has started.
    pub level_depth: Option<u32>,
}

impl Hook for Exchange {
    fn intercept(&mut self, call: Call, vm: &mut Vm) -> Option<everett_lua::Result<Step>> {
        match call.native {
            "internal.take_request" => self.request.take().map(|request| give_strings(vm, &request)),
            "internal.answer" => Some(self.take_answer(vm)),
            "internal.run_level" => {
                self.level_depth.get_or_insert(call.world_depth + 1);
                None
            }
            _ => None,
        }
    }
}

impl Exchange {
    /// The arguments are a value, or nil and a message.
    fn take_answer(&mut self, vm: &mut Vm) -> everett_lua::Result<Step> {
        self.answer = Some(match vm.slot(1).non_nil() {
            Some(value) => Ok(Data::from_lua(vm, value)?),
            None => Err(vm.text(vm.slot(2)).into_owned()),
        });
        Ok(Step::Block)
    }
}

fn give_strings(vm: &mut Vm, texts: &[Vec<u8>]) -> everett_lua::Result<Step> {
    let items: Vec<Value> = texts.iter().map(|text| vm.string(text)).collect::<everett_lua::Result<_>>()?;
    Ok(Step::One(vm.new_list(&items)?.into()))
}

/// A console, and the request that it is working on.
pub(crate) struct Connection {
    pub console: ToolConsole,
    pub exchange: Exchange,
}

impl Connection {
    pub fn new(cart: &Cart) -> Result<Connection, Error> {
        let console = ToolConsole::new(cart).map_err(|error| Error::Invalid(error.to_string()))?;
        Ok(Connection { console, exchange: Exchange::default() })
    }

    pub fn send(&mut self, request: Vec<Vec<u8>>) {
        self.console.restart();
        self.exchange = Exchange { request: Some(request), ..Exchange::default() };
    }

    pub fn ask(&mut self, request: &[&str]) -> Result<Data, Error> {
        self.send(request.iter().map(|&part| part.into()).collect());
        self.run_until(Input::default(), |_| false)?;
        self.exchange.answer.take().and_then(Result::ok).ok_or(Error::NoSeries)
    }

    /// Finishes at least one frame, and more until there is an answer or `is_enough`. Callbacks may block.
    pub fn run_until(&mut self, input: Input, is_enough: fn(&Exchange) -> bool) -> Result<(), Error> {
        for _ in 0..MAX_CALLBACK_FRAMES {
            let status = self.console.play_frame(input, &mut self.exchange);
            match (&self.exchange.answer, status) {
                (Some(Err(message)), _) => return Err(Error::Refused(message.clone())),
                (Some(Ok(_)), _) => return Ok(()),
                (_, Status::Failed(report)) => return Err(Error::Failed(report.clone())),
                _ if self.exchange.request.is_some() => return Err(Error::NoSeries),
                (_, Status::Ended(_)) => return Err(Error::Failed("the cart ended before it answered".into())),
                _ if is_enough(&self.exchange) => return Ok(()),
                _ => {}
            }
        }
        Err(Error::Failed(format!("the cart's callbacks blocked for {MAX_CALLBACK_FRAMES} frames")))
    }
}
