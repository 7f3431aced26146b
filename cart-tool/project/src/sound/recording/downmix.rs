//! Folds any number of channels into two.

use std::f32::consts::FRAC_1_SQRT_2;

use symphonia::core::audio::{Channels, Position};

/// How much of each channel goes to the left and to the right. Each side's shares add up to one, so nothing clips.
pub fn shares(channels: &Channels) -> Vec<[f32; 2]> {
    let share = |speaker| match speaker {
        Position::FRONT_LEFT => [1.0, 0.0],
        Position::FRONT_RIGHT => [0.0, 1.0],
        Position::REAR_LEFT | Position::SIDE_LEFT | Position::FRONT_LEFT_CENTER => [FRAC_1_SQRT_2, 0.0],
        Position::REAR_RIGHT | Position::SIDE_RIGHT | Position::FRONT_RIGHT_CENTER => [0.0, FRAC_1_SQRT_2],
        _ => [FRAC_1_SQRT_2; 2],
    };
    let shares = match (channels, channels.count()) {
        (_, 2) => vec![[1.0, 0.0], [0.0, 1.0]],
        (Channels::Positioned(speakers), 3..) => speakers.iter().map(share).collect(),
        (_, count) => vec![[1.0; 2]; count],
    };
    let totals = [0, 1].map(|side| shares.iter().map(|share| share[side]).sum::<f32>().max(1.0));
    shares.iter().map(|[left, right]| [left / totals[0], right / totals[1]]).collect()
}
