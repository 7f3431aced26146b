//! The piano roll.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use egui::{
    Align2, Color32, CursorIcon, FontId, Painter, PointerButton, Pos2, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, pos2, vec2,
};
use everett_project::editing;

use super::{Draft, MusicEditor, STEPS, color};
use crate::documents::tune::{BAR, BEAT, Note, Tune, ticks};
use crate::ui::canvas::{Gesture, gestures};
use crate::ui::shared::Shared;
use crate::ui::{icons, theme};

const KEYS: RangeInclusive<i32> = 12..=119;
const ROW: f32 = 15.0;
const KEYBOARD: f32 = 66.0;
const RULER: f32 = 22.0;
/// The part of a note's end that lengthens it.
const HANDLE: f32 = 7.0;
const NAMES: [&str; 12] = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"];
const DRUMS: [&str; 12] =
    ["kick", "", "snare", "", "closed hat", "open hat", "", "low tom", "", "high tom", "", "crash"];

enum Drag {
    Cursor,
    Erase,
    /// The note as it was, or as it was first put down; the tune without it; and where the pointer took hold.
    Note {
        time: Range<i64>,
        key: i32,
        without: Box<Tune>,
        grip: i64,
        is_resizing: bool,
        shown: (Range<i64>, i32),
    },
}

pub struct Roll {
    pub cursor: i64,
    /// Whether it has been scrolled to the channel's notes.
    is_placed: bool,
    scroll: Vec2,
    beat_width: f32,
    /// A new note is as long as the last one, unless the step has changed since.
    length: (i64, usize),
    drag: Option<Drag>,
}

impl Default for Roll {
    fn default() -> Self {
        Self { cursor: 0, is_placed: false, scroll: Vec2::ZERO, beat_width: 64.0, length: (0, usize::MAX), drag: None }
    }
}

impl Roll {
    /// Goes to the channel's notes, and forgets the length of the last one in another.
    pub fn begin_channel(&mut self) {
        *self = Self { cursor: self.cursor, scroll: self.scroll, beat_width: self.beat_width, ..Self::default() };
    }
}

/// Where things are, in one frame.
struct Layout {
    notes: Rect,
    origin: Pos2,
    tick_width: f32,
}

impl Layout {
    fn x(&self, tick: i64) -> f32 {
        self.origin.x + tick as f32 * self.tick_width
    }

    fn y(&self, key: i32) -> f32 {
        self.origin.y + (KEYS.end() - key) as f32 * ROW
    }

    fn tick(&self, x: f32) -> i64 {
        ((x - self.origin.x) / self.tick_width).max(0.0) as i64
    }

    fn key(&self, y: f32) -> i32 {
        (KEYS.end() - ((y - self.origin.y) / ROW) as i32).clamp(*KEYS.start(), *KEYS.end())
    }

    fn rect(&self, time: &Range<i64>, key: i32) -> Rect {
        Rect::from_x_y_ranges(self.x(time.start)..=self.x(time.end), self.y(key)..=self.y(key) + ROW)
    }
}

impl MusicEditor {
    pub(super) fn show_roll(
        &mut self,
        ui: &mut Ui,
        shared: &mut Shared,
        draft: &mut Draft,
        notes: &[Vec<Note>],
        heard: Option<f64>,
    ) {
        let (whole, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Piano roll"));
        let (area, roll) = (Rect::from_min_max(whole.min + vec2(KEYBOARD, RULER), whole.max), &mut self.roll);
        let own = notes.get(self.channel).map_or(&[][..], Vec::as_slice);
        if !std::mem::replace(&mut roll.is_placed, true) {
            let keys = own.iter().map(|note| note.key);
            let low_c = draft.tune.outline.channels[self.channel].last_low_c;
            let middle = keys.clone().min().zip(keys.max()).map_or(low_c + 4, |(low, high)| low.midpoint(high));
            roll.scroll.y = (KEYS.end() - middle) as f32 * ROW - area.height() / 2.0;
        }
        if let Some(pointer) = response.hover_pos() {
            let (scroll, zoom) = ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
            let (width, from_left) = ((roll.beat_width * zoom).clamp(8.0, 400.0), pointer.x - area.left());
            roll.scroll.x = (roll.scroll.x + from_left) * width / roll.beat_width - from_left;
            (roll.scroll, roll.beat_width) = (roll.scroll - scroll, width);
        }
        if response.dragged_by(PointerButton::Middle) {
            roll.scroll -= response.drag_delta();
        }
        if let Some(x) = heard
            .map(|beat| beat as f32 * roll.beat_width)
            .filter(|x| !response.hovered() && !(0.0..area.width()).contains(&(x - roll.scroll.x)))
        {
            roll.scroll.x = x - 20.0;
        }
        let extent = vec2((draft.tune.outline.beats as f32 + 16.0) * roll.beat_width, KEYS.count() as f32 * ROW);
        roll.scroll = roll.scroll.min(extent - area.size()).max(Vec2::ZERO);
        let layout =
            Layout { notes: area, origin: (area.min - roll.scroll).round(), tick_width: roll.beat_width / BEAT as f32 };

        for gesture in gestures(ui, whole) {
            self.take_gesture(shared, draft, &layout, gesture);
        }
        let is_drums = draft.instrument(self.channel) == "drums";
        self.paint_notes(
            &ui.painter_at(area),
            &layout,
            draft,
            notes,
            response.hover_pos().filter(|&at| area.contains(at)),
        );
        paint_keyboard(
            &ui.painter_at(Rect::from_min_max(pos2(whole.left(), area.top()), area.left_bottom())),
            &layout,
            is_drums,
        );
        ui.painter().rect_filled(whole.with_max_y(area.top()), 0, theme::PANEL);
        self.paint_ruler(&ui.painter_at(whole.with_min_x(area.left())), &layout, &draft.tune, heard);

        // A bar along the bottom shows which part of the tune is in view, and moves it.
        let track = area.with_min_y(area.bottom() - 10.0);
        let part = |x: f32| track.left() + x / extent.x.max(area.width()) * track.width();
        let thumb =
            Rect::from_x_y_ranges(part(self.roll.scroll.x)..=part(self.roll.scroll.x + area.width()), track.y_range());
        let bar = ui.interact(track, ui.make_persistent_id("scroll"), Sense::DRAG);
        self.roll.scroll.x += bar.drag_delta().x * extent.x / track.width();
        ui.painter().rect_filled(
            thumb.shrink(2.0),
            3,
            if bar.hovered() || bar.dragged() { theme::FAINT } else { theme::HOVERED },
        );
    }

    fn take_gesture(&mut self, shared: &mut Shared, draft: &mut Draft, layout: &Layout, gesture: Gesture) {
        let (channel, step) = (self.channel, STEPS[self.step].1);
        let note_at = |tune: &Tune, at: Pos2| {
            crate::documents::tune::notes(&tune.outline.channels[channel])
                .into_iter()
                .find(|note| layout.rect(&note.time, note.key).contains(at))
        };
        let at = match gesture {
            Gesture::Release => return self.roll.drag = None,
            Gesture::Move(at) => at,
            Gesture::Press(at, ..) if at.y > layout.notes.bottom() - 10.0 => return,
            Gesture::Press(at, button, _) => {
                let (key, grip) = (layout.key(at.y), layout.tick(at.x));
                self.roll.drag = match () {
                    _ if at.y < layout.notes.top() => Some(Drag::Cursor),
                    _ if at.x < layout.notes.left() => return self.audition(shared, draft, key),
                    _ if button == PointerButton::Secondary => Some(Drag::Erase),
                    _ => {
                        let (mut without, old) = (Box::new(draft.tune.clone()), note_at(&draft.tune, at));
                        let length = if self.roll.length.1 == self.step { self.roll.length.0 } else { step };
                        let time = old
                            .as_ref()
                            .map_or(grip / step * step..grip / step * step + length, |note| note.time.clone());
                        match &old {
                            Some(note) => {
                                draft.error = without.erase(channel, note);
                                self.code.select(crate::documents::text::Selection::of(note.span.clone()));
                            }
                            None => draft.change("Note", |tune| tune.paint(channel, time.clone(), Some(key))),
                        }
                        self.audition(shared, draft, key);
                        let is_resizing = old.is_none() || at.x > layout.x(time.end) - HANDLE;
                        draft.error.is_ok().then(|| Drag::Note {
                            shown: (time.clone(), key),
                            time,
                            key,
                            without,
                            grip,
                            is_resizing,
                        })
                    }
                };
                at
            }
        };
        let tick = layout.tick(at.x);
        match &mut self.roll.drag {
            Some(Drag::Cursor) => self.roll.cursor = (tick + step / 2) / step * step,
            Some(Drag::Erase) => note_at(&draft.tune, at)
                .iter()
                .for_each(|note| draft.change("Erase notes", |tune| tune.erase(channel, note))),
            Some(Drag::Note { time, key, without, grip, is_resizing, shown }) => {
                let shift = ((tick - *grip) as f64 / step as f64).round() as i64 * step;
                let wanted = match *is_resizing {
                    true if shift == 0 => (time.clone(), *key),
                    true => (time.start..((tick / step + 1) * step).max(time.start + step), *key),
                    false => (time.start + shift.max(-time.start)..time.end + shift.max(-time.start), layout.key(at.y)),
                };
                if wanted != *shown {
                    draft.change("Note", |tune| {
                        *tune = Tune::clone(without);
                        tune.paint(channel, wanted.0.clone(), Some(wanted.1))
                    });
                    self.roll.length = (wanted.0.end - wanted.0.start, self.step);
                    if std::mem::replace(shown, wanted.clone()).1 != wanted.1 {
                        self.audition(shared, draft, wanted.1);
                    }
                }
            }
            None => {}
        }
    }

    /// Lets the maker hear a key, unless the tune is playing.
    fn audition(&self, shared: &mut Shared, draft: &Draft, key: i32) {
        let name = NAMES[key as usize % 12];
        let mml = format!("t120 @{} o{} {name}8 r8", draft.instrument(self.channel), key / 12 - 1);
        if let Some(sound) = editing::sound("note.mml".as_ref(), mml.as_bytes()).ok().filter(|_| !self.is_playing) {
            shared.listener.play(Arc::new(sound), 0, false);
        }
    }

    fn paint_notes(
        &self,
        painter: &Painter,
        layout: &Layout,
        draft: &Draft,
        notes: &[Vec<Note>],
        pointer: Option<Pos2>,
    ) {
        let (area, step) = (layout.notes, STEPS[self.step].1);
        painter.rect_filled(area, 0, theme::PANEL.lerp_to_gamma(theme::PAGE, 0.3));
        for key in layout.key(area.bottom())..=layout.key(area.top()) {
            let row = Rect::from_x_y_ranges(area.x_range(), layout.y(key)..=layout.y(key) + ROW);
            if NAMES[key as usize % 12].len() == 2 {
                painter.rect_filled(row, 0, theme::PAGE);
            }
            if matches!(key % 12, 0 | 5) {
                painter.hline(
                    area.x_range(),
                    row.bottom(),
                    Stroke::new(1.0, if key % 12 == 0 { theme::HOVERED } else { theme::PAGE }),
                );
            }
        }
        let (seen, spacing) = (
            layout.tick(area.left())..layout.tick(area.right()),
            if step as f32 * layout.tick_width < 6.0 { BEAT } else { step },
        );
        for tick in (seen.start / spacing * spacing..seen.end).step_by(spacing as usize) {
            let alpha = if tick % BAR == 0 {
                46
            } else if tick % BEAT == 0 {
                18
            } else {
                7
            };
            painter.vline(
                layout.x(tick).round() + 0.5,
                area.y_range(),
                Stroke::new(1.0, Color32::from_white_alpha(alpha)),
            );
        }
        painter.rect_filled(
            area.with_min_x(layout.x(draft.tune.end()).min(area.right())),
            0,
            Color32::from_black_alpha(90),
        );

        let mut is_over_a_note = false;
        for channel in (0..notes.len()).filter(|&it| it != self.channel).chain([self.channel]) {
            let (all, is_own) = (notes.get(channel).map_or(&[][..], Vec::as_slice), channel == self.channel);
            for note in all[all.partition_point(|note| note.time.end < seen.start)..]
                .iter()
                .take_while(|note| note.time.start <= seen.end)
            {
                let rect = layout.rect(&note.time, note.key);
                let strength = if !is_own {
                    0.22
                } else if note.is_repeated {
                    0.6
                } else {
                    1.0
                };
                painter.rect_filled(rect.shrink2(vec2(0.5, 1.0)), 3, color(channel).gamma_multiply(strength));
                if is_own && (note.span.start..=note.span.end).contains(&self.code.selection.head) {
                    painter.rect_stroke(rect, 3, Stroke::new(1.5, theme::BRIGHT), StrokeKind::Inside);
                }
                if let Some(at) = pointer.filter(|&at| is_own && rect.contains(at)) {
                    painter.ctx().set_cursor_icon(if at.x > rect.right() - HANDLE {
                        CursorIcon::ResizeHorizontal
                    } else {
                        CursorIcon::Grab
                    });
                    is_over_a_note = true;
                }
            }
        }
        if let Some(at) = pointer.filter(|_| !is_over_a_note && self.roll.drag.is_none()) {
            let (start, length) = (
                layout.tick(at.x) / step * step,
                if self.roll.length.1 == self.step { self.roll.length.0 } else { step },
            );
            painter.rect_stroke(
                layout.rect(&(start..start + length), layout.key(at.y)),
                3,
                Stroke::new(1.0, color(self.channel)),
                StrokeKind::Inside,
            );
        }
    }

    fn paint_ruler(&self, painter: &Painter, layout: &Layout, tune: &Tune, heard: Option<f64>) {
        let area = layout.notes;
        let (middle, start) = (area.top() - RULER / 2.0, tune.outline.loop_start.map_or(0, ticks));
        painter.hline(
            layout.x(start)..=layout.x(tune.end()),
            area.top() - 1.5,
            Stroke::new(3.0, theme::GREEN.gamma_multiply(0.7)),
        );
        for bar in layout.tick(area.left()) / BAR..=layout.tick(area.right()) / BAR {
            painter.text(
                pos2(layout.x(bar * BAR) + 8.0, middle),
                Align2::LEFT_CENTER,
                bar + 1,
                theme::small_font(),
                theme::FAINT,
            );
        }
        if start > 0 {
            icons::LOOP.paint(painter, pos2(layout.x(start) - 12.0, middle), 13.0, theme::GREEN);
        }
        let x = layout.x(self.roll.cursor);
        painter.vline(x, area.y_range(), Stroke::new(1.0, theme::FAINT));
        painter.add(egui::Shape::convex_polygon(
            vec![pos2(x - 6.0, middle), pos2(x + 6.0, middle), pos2(x, area.top())],
            theme::TEXT,
            Stroke::NONE,
        ));
        heard.map(|beat| {
            painter.vline(layout.x(ticks(beat)), painter.clip_rect().y_range(), Stroke::new(2.0, theme::BRIGHT))
        });
    }
}

fn paint_keyboard(painter: &Painter, layout: &Layout, is_drums: bool) {
    let keyboard = painter.clip_rect();
    painter.rect_filled(keyboard, 0, theme::TEXT.lerp_to_gamma(theme::FAINT, 0.3));
    for key in layout.key(keyboard.bottom())..=layout.key(keyboard.top()) {
        let (row, name) =
            (Rect::from_x_y_ranges(keyboard.x_range(), layout.y(key)..=layout.y(key) + ROW), NAMES[key as usize % 12]);
        if name.len() == 2 {
            painter.hline(row.x_range(), row.center().y, Stroke::new(1.0, theme::FAINT));
            painter.rect_filled(row.with_max_x(row.left() + 38.0).shrink2(vec2(0.0, 1.0)), 2, theme::PAGE);
            continue;
        }
        if matches!(name, "C" | "F") {
            painter.hline(row.x_range(), row.bottom(), Stroke::new(1.0, theme::FAINT));
        }
        let label = if is_drums {
            DRUMS[key as usize % 12].into()
        } else if name == "C" {
            format!("C{}", key / 12 - 1)
        } else {
            String::new()
        };
        painter.text(
            row.right_center() - vec2(4.0, 0.0),
            Align2::RIGHT_CENTER,
            label,
            FontId::monospace(9.5),
            Color32::BLACK,
        );
    }
}
