//! Plays a timeline.

use everett_lua::Random;

use super::channel::Channel;
use super::effect::{Control, Effect, Event};
use super::song::Song;
use super::timeline::Timeline;
use super::voice::{Bus, Modulation};

/// The old notes that may sound at once, over all channels. Past this, the quietest go.
const MAX_BACKGROUND_VOICES: usize = 192;

/// Left and right, where 1 is full scale. It stops early after a tick for which `is_enough` holds.
pub fn play(song: &Song, timeline: &Timeline, is_enough: impl Fn(&[[f32; 2]]) -> bool) -> Vec<[f32; 2]> {
    let mut bus = Bus { song, global_volume: song.global_volume, random: Random::seeded(0, 0), scratch: Vec::new() };
    let mut channels: Vec<_> = song.channels.iter().map(|&setup| Channel::new(setup)).collect();
    let mut output = Vec::with_capacity(timeline.length);
    for row in &timeline.rows {
        for &(tick, samples) in &row.ticks {
            // Every channel's effects come before any sound, since one may change the global volume.
            let step = |(channel, event)| Channel::step(channel, &mut bus, event, tick);
            let modulations: Vec<_> = channels.iter_mut().zip(&row.events).map(step).collect();
            drop_quietest(&mut channels);
            let sets_all = |effect| matches!(effect, Effect::Set(Control::GlobalVolume, _));
            let is_sudden = tick.index == 0 && row.events.iter().flat_map(Event::effects).any(sets_all);

            let start = output.len();
            output.resize(start + samples, [0.0; 2]);
            for (channel, modulation) in channels.iter_mut().zip(modulations) {
                let modulation = Modulation { is_sudden: is_sudden || modulation.is_sudden, ..modulation };
                channel.voice.play(&mut bus, modulation, &mut output[start..]);
                channel.background.retain_mut(|voice| {
                    voice.play(&mut bus, Modulation { is_sudden, ..Modulation::default() }, &mut output[start..]);
                    voice.source.is_some() && voice.controls.volume > 0
                });
            }
            output[start..].as_flattened_mut().iter_mut().for_each(|level| *level /= 32_768.0);
            if is_enough(&output[start..]) {
                return output;
            }
        }
    }
    output
}

fn drop_quietest(channels: &mut [Channel]) {
    for _ in MAX_BACKGROUND_VOICES..channels.iter().map(|channel| channel.background.len()).sum() {
        let voices = channels.iter().enumerate().flat_map(|(number, channel)| {
            channel.background.iter().enumerate().map(move |(index, voice)| (voice.loudness(), number, index))
        });
        if let Some((_, channel, index)) = voices.min_by(|one, other| one.0.total_cmp(&other.0)) {
            channels[channel].background.remove(index);
        }
    }
}
