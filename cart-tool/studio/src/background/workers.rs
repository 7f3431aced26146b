//! Background work in a page. Each kind has a Web Worker of its own, with a second instance of this module.
//!
//! A request and an answer are both a [`Message`]. `site/workers.js` carries it, and `site/worker.js` calls [`work`].

use std::sync::LazyLock;

use anyhow::{Context as _, Result, anyhow, bail};
use egui::{ColorImage, Context};
use everett_cart::Cart;
use everett_project::Cache;
use everett_project::editing::{self, Samples};
use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::Build;
use crate::game::Problem;
use crate::job::Job;
use crate::workspace::{MemoryStore, Store};

/// Some JSON, and then the bulk.
type Message = Vec<Vec<u8>>;

static CACHE: LazyLock<Cache> = LazyLock::new(Cache::default);

#[wasm_bindgen(raw_module = "./workers.js")]
extern "C" {
    #[wasm_bindgen(js_name = askWorker)]
    fn ask_worker(module: JsValue, kind: &str, request: Array) -> Promise;
}

fn to_js(message: Message) -> Array {
    message.iter().map(|part| Uint8Array::from(&part[..])).collect()
}

fn from_js(message: JsValue) -> Message {
    message.unchecked_into::<Array>().iter().map(|part| part.unchecked_into::<Uint8Array>().to_vec()).collect()
}

fn json(value: impl serde::Serialize) -> Vec<u8> {
    serde_json::to_vec(&value).expect("it is plain data")
}

fn ask<T: Send + 'static>(context: &Context, kind: &str, request: Message, read: fn(Message) -> Result<T>) -> Job<T> {
    let (job, finish) = Job::pending(context);
    let answer = JsFuture::from(ask_worker(wasm_bindgen::module(), kind, to_js(request)));
    wasm_bindgen_futures::spawn_local(async move {
        finish(answer.await.map_err(|why| anyhow!(why.as_string().unwrap_or_default())).map(from_js).and_then(read));
    });
    job
}

/// Builds what has been saved, to start in a level or as the game does.
pub fn build(context: &Context, store: &dyn Store, level: Option<String>) -> Result<Job<Build>> {
    let paths = store.list()?;
    let mut request = vec![json((level, &paths))];
    for path in paths {
        request.push(store.read(&path)?.unwrap_or_default());
    }
    Ok(ask(context, "build", request, |answer| {
        let (error, warnings): (Option<Problem>, _) = serde_json::from_slice(&answer[0])?;
        let cart = match error {
            Some(error) => Err(error),
            None => Ok(Cart::from_bytes(&answer[1])?),
        };
        Ok(Build { cart, warnings })
    }))
}

/// Decodes a file of any kind that `sound/` may hold.
pub fn sound(context: &Context, path: &str, bytes: Vec<u8>) -> Job<Samples> {
    ask(context, "sound", vec![json(path), bytes], |answer| {
        Ok(Samples { repeat: serde_json::from_slice(&answer[0])?, samples: bytemuck::pod_collect_to_vec(&answer[1]) })
    })
}

/// The screen of one of the examples.
pub fn example_picture(context: &Context, index: usize) -> Job<ColorImage> {
    ask(context, "picture", vec![json(index)], |answer| {
        Ok(ColorImage::from_rgba_premultiplied(serde_json::from_slice(&answer[0])?, &answer[1]))
    })
}

/// Answers a request, in a worker. It throws a message for the maker.
#[wasm_bindgen]
pub fn work(kind: &str, request: JsValue) -> Result<Array, String> {
    answer(kind, from_js(request)).map(to_js).map_err(|error| format!("{error:#}"))
}

fn answer(kind: &str, request: Message) -> Result<Message> {
    let mut parts = request.into_iter();
    let head = parts.next().context("the request is empty")?;
    Ok(match kind {
        "build" => {
            let (level, paths): (Option<String>, Vec<String>) = serde_json::from_slice(&head)?;
            let sources = MemoryStore::new(paths.into_iter().zip(parts).collect()).sources();
            let Build { cart, warnings } = Build::of(sources, level.as_deref(), &CACHE);
            vec![json((cart.as_ref().err(), warnings)), cart.map_or(Ok(Vec::new()), |cart| cart.to_bytes())?]
        }
        "sound" => {
            let path: String = serde_json::from_slice(&head)?;
            let Samples { samples, repeat } = editing::sound(path.as_ref(), &parts.next().unwrap_or_default())?;
            vec![json(repeat), bytemuck::cast_slice(&samples).to_vec()]
        }
        "picture" => {
            let image = super::draw_example(serde_json::from_slice(&head)?)?;
            vec![json(image.resolution()), image.as_raw().to_vec()]
        }
        _ => bail!("a worker cannot do {kind}"),
    })
}
