//! The sprite editor's tools, and its selection. Points count from the top left of what is on the canvas.

use egui::{Event, Key, Modifiers, PointerButton, Ui};
use everett_console::invader;

use super::{Draft, PIXEL};
use crate::documents::grid::{Area, Grid, Point, add, line, subtract};
use crate::documents::picture::Picture;
use crate::ui::canvas::{Canvas, Gesture};
use crate::ui::icons::{self, Icon};
use crate::ui::shared::Shared;
use crate::ui::widgets::{CTRL, PLAIN, SHIFT, has_keys, pressed, take_event, tool};

/// What copying puts on the system's clipboard, without which the system would not pass on a paste.
const CLIPBOARD_MARK: &str = "Pixels from Everett Studio";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Pencil,
    Eraser,
    Fill,
    Line,
    Rectangle,
    Ellipse,
    Picker,
    Select,
    Move,
    Invader,
}

const TOOLS: [(Tool, Icon, &str, Modifiers, Key); 10] = [
    (Tool::Pencil, icons::PENCIL, "Pencil", PLAIN, Key::B),
    (Tool::Eraser, icons::ERASER, "Eraser", PLAIN, Key::E),
    (Tool::Fill, icons::FILL, "Fill", PLAIN, Key::G),
    (Tool::Line, icons::LINE, "Line", PLAIN, Key::L),
    (Tool::Rectangle, icons::RECTANGLE, "Rectangle", PLAIN, Key::U),
    (Tool::Ellipse, icons::ELLIPSE, "Ellipse", SHIFT, Key::U),
    (Tool::Picker, icons::PICKER, "Pick a colour", PLAIN, Key::I),
    (Tool::Select, icons::SELECT, "Select", PLAIN, Key::M),
    (Tool::Move, icons::MOVE, "Move", PLAIN, Key::V),
    (Tool::Invader, icons::INVADER, "Invader stamp", PLAIN, Key::K),
];

impl Tool {
    fn name(self) -> &'static str {
        TOOLS[self as usize].2
    }

    pub fn hint(self) -> &'static str {
        match self {
            Self::Pencil | Self::Eraser => "Right button erases. Shift+click draws a line. Alt+click picks a colour.",
            Self::Fill => "Click to fill what is joined and of one colour.",
            Self::Line => "Drag to draw.",
            Self::Rectangle | Self::Ellipse => "Drag to draw. Shift makes the sides equal, and F fills.",
            Self::Picker => "Click to take a colour.",
            Self::Select | Self::Move => "Drag a selection, or use the arrows, to move it. Ctrl+C, X and V work.",
            Self::Invader => "Click to stamp. R gives another invader, and the brush size enlarges it.",
        }
    }
}

struct Drag {
    tool: Tool,
    erases: bool,
    start: Point,
    /// The picture's pixels when it began.
    base: Grid<u8>,
}

/// Pixels that have been moved or pasted, and can move again without harm to what lies under them.
struct Floating {
    pixels: Grid<u8>,
    under: Grid<u8>,
    /// The picture with them on it. If it has changed since, they have settled.
    result: Grid<u8>,
    area: Area,
}

pub struct Drawing {
    pub tool: Tool,
    pub color: u8,
    pub size: i32,
    pub is_filled: bool,
    pub mirrors: [bool; 2],
    pub invader: u32,
    pub selection: Option<Area>,
    floating: Option<Floating>,
    drag: Option<Drag>,
    last: Point,
}

impl Default for Drawing {
    fn default() -> Self {
        let (tool, mirrors) = (Tool::Pencil, [false; 2]);
        Self {
            tool,
            color: 8,
            size: 1,
            is_filled: false,
            mirrors,
            invader: 11_173,
            selection: None,
            floating: None,
            drag: None,
            last: [0, 0],
        }
    }
}

fn whole(area: Area) -> Area {
    Area { origin: [0, 0], ..area }
}

fn inside(area: Area, part: Area) -> Area {
    Area { origin: add(area.origin, part.origin), ..part }.within(area)
}

impl Drawing {
    /// An undo or another program may have changed the picture.
    pub fn keep_within(&mut self, picture: &Picture) {
        self.color = self.color.min((picture.palette.len() - 1) as u8);
        self.drag.take_if(|drag| drag.base.size() != picture.pixels.size());
    }

    pub fn toolbox(&mut self, ui: &mut Ui) {
        for (choice, icon, name, modifiers, key) in TOOLS {
            tool(icon, name).key(modifiers, key).note(choice.hint()).choose(ui, &mut self.tool, choice);
        }
    }

    /// The squares that the brush covers at a point.
    pub fn dabs(&self, point: Point) -> Vec<Area> {
        let square = |origin| Area { origin, size: [self.size; 2] };
        match invader::cells(self.invader, false).filter(|_| self.tool == Tool::Invader) {
            Some(cells) => {
                let set =
                    Area::between([0, 0], [4, 4]).points().filter(|&[x, y]| cells[y as usize][x as usize] as u8 != 0);
                set.map(|cell| square(add(point, cell.map(|it| it * self.size - 5 * self.size / 2)))).collect()
            }
            None => vec![square(subtract(point, [(self.size - 1) / 2; 2]))],
        }
    }

    /// Paints points and their mirror images, within the selection if there is one.
    fn plot(&self, picture: &mut Picture, area: Area, points: impl Iterator<Item = Point>, erases: bool) {
        let (index, limit) = (
            if erases { picture.index_of([0; 4]) } else { self.color },
            self.selection.unwrap_or(whole(area)).within(whole(area)),
        );
        for point in points {
            let [xs, ys] = [0, 1].map(|axis| {
                [point[axis], if self.mirrors[axis] { area.size[axis] - 1 - point[axis] } else { point[axis] }]
            });
            for point in [[xs[0], ys[0]], [xs[1], ys[0]], [xs[0], ys[1]], [xs[1], ys[1]]] {
                if limit.contains(point) {
                    picture.pixels.set(add(area.origin, point), index);
                }
            }
        }
    }

    fn brush(&self, picture: &mut Picture, area: Area, points: impl Iterator<Item = Point>, erases: bool) {
        self.plot(picture, area, points.flat_map(|point| self.dabs(point)).flat_map(Area::points), erases);
    }

    pub fn update(&mut self, ui: &Ui, shared: &mut Shared, canvas: &Canvas, draft: &mut Draft, area: Area) {
        // Far outside the picture, a shape would take long to work out and show nothing more.
        let point = |position| [0, 1].map(|axis| canvas.cell(position, PIXEL)[axis].clamp(-256, area.size[axis] + 256));
        for &gesture in &canvas.gestures {
            match gesture {
                Gesture::Press(position, button, modifiers) => {
                    let (start, erases) =
                        (point(position), button == PointerButton::Secondary || self.tool == Tool::Eraser);
                    let tool = match self.tool {
                        _ if modifiers.alt => Tool::Picker,
                        Tool::Select if self.selection.is_some_and(|it| it.contains(start)) => Tool::Move,
                        tool => tool,
                    };
                    self.last =
                        if modifiers.shift && matches!(tool, Tool::Pencil | Tool::Eraser) { self.last } else { start };
                    self.drag = Some(Drag { tool, erases, start, base: draft.sheet.picture.pixels.clone() });
                    self.drag_to(draft, area, start, modifiers.shift, true);
                }
                Gesture::Move(position) if self.drag.is_some() && point(position) != self.last => {
                    self.drag_to(draft, area, point(position), ui.input(|input| input.modifiers.shift), false);
                }
                Gesture::Move(_) => {}
                Gesture::Release => self.drag = None,
            }
        }
        if has_keys(ui) && self.drag.is_none() {
            self.take_keys(ui, shared, draft, area);
        }
    }

    fn drag_to(&mut self, draft: &mut Draft, area: Area, point: Point, is_even: bool, is_first: bool) {
        let Some(drag) = &self.drag else { return };
        let (erases, start, picture) = (drag.erases, drag.start, &mut draft.change(drag.tool.name()).picture);
        let way = subtract(point, start);
        let corner = if is_even {
            add(start, way.map(|it| way[0].abs().max(way[1].abs()) * if it < 0 { -1 } else { 1 }))
        } else {
            point
        };
        if matches!(drag.tool, Tool::Line | Tool::Rectangle | Tool::Ellipse | Tool::Invader) {
            picture.pixels = drag.base.clone();
        }
        match drag.tool {
            Tool::Pencil | Tool::Eraser => self.brush(picture, area, line(self.last, point), erases),
            Tool::Line => self.brush(picture, area, line(start, point), erases),
            Tool::Invader => self.brush(picture, area, [point].into_iter(), erases),
            shape @ (Tool::Rectangle | Tool::Ellipse) => {
                let points = if shape == Tool::Ellipse { Area::ellipse } else { Area::rectangle };
                self.brush(picture, area, points(Area::between(start, corner), false).into_iter(), erases);
                if self.is_filled {
                    self.plot(picture, area, points(Area::between(start, corner), true).into_iter(), erases);
                }
            }
            Tool::Fill if is_first => {
                let region = picture.pixels.copy(area, 0).region(point);
                self.plot(picture, area, region.into_iter(), erases);
            }
            Tool::Fill => {}
            Tool::Picker => {
                self.color = picture
                    .pixels
                    .get(add(area.origin, point))
                    .filter(|_| whole(area).contains(point))
                    .unwrap_or(self.color)
            }
            Tool::Select => self.select((!is_first).then(|| Area::between(start, corner).within(whole(area)))),
            Tool::Move if is_first => {}
            Tool::Move => self.shift(picture, area, subtract(point, self.last)),
        }
        self.last = point;
    }

    fn select(&mut self, selection: Option<Area>) {
        (self.selection, self.floating) = (selection.filter(|it| it.size[0] > 0 && it.size[1] > 0), None);
    }

    /// Takes the selection's pixels off the picture, or with no selection all of them, unless they are off it already.
    fn lift(&mut self, picture: &mut Picture, area: Area) -> Floating {
        self.floating.take().filter(|it| it.result == picture.pixels && it.area == area).unwrap_or_else(|| {
            let selection = *self.selection.insert(self.selection.unwrap_or(whole(area)).within(whole(area)));
            let (clear, mut under) = (picture.index_of([0; 4]), picture.pixels.clone());
            inside(area, selection).points().for_each(|point| under.set(point, clear));
            Floating { pixels: picture.pixels.copy(inside(area, selection), clear), result: under.clone(), under, area }
        })
    }

    fn lay(&mut self, picture: &mut Picture, mut floating: Floating, origin: Point) {
        let selection = *self.selection.insert(Area { origin, size: floating.pixels.size() });
        let seen = selection.within(whole(floating.area));
        let pixels = floating.pixels.copy(Area { origin: subtract(seen.origin, origin), ..seen }, 0);
        picture.pixels = floating.under.clone();
        picture.pixels.paste(&pixels, add(floating.area.origin, seen.origin), picture.clear_index());
        floating.result = picture.pixels.clone();
        self.floating = Some(floating);
    }

    fn origin(&self) -> Point {
        self.selection.map_or([0, 0], |selection| selection.origin)
    }

    fn shift(&mut self, picture: &mut Picture, area: Area, by: Point) {
        let floating = self.lift(picture, area);
        self.lay(picture, floating, add(self.origin(), by));
    }

    pub fn flip(&mut self, picture: &mut Picture, area: Area, axis: usize) {
        let (selection, mut floating) = (self.selection, self.lift(picture, area));
        floating.pixels = floating.pixels.flipped(axis);
        self.lay(picture, floating, self.origin());
        if selection.is_none() {
            self.select(None);
        }
    }

    fn paste(&mut self, picture: &mut Picture, area: Area, pixels: Grid<u8>) {
        let (under, result) = (picture.pixels.clone(), picture.pixels.clone());
        let origin = Some(self.origin()).filter(|&origin| whole(area).contains(origin)).unwrap_or([0, 0]);
        self.lay(picture, Floating { pixels, under, result, area }, origin);
        self.tool = Tool::Select;
    }

    fn take_keys(&mut self, ui: &Ui, shared: &mut Shared, draft: &mut Draft, area: Area) {
        if pressed(ui, CTRL, Key::A) {
            self.select(Some(whole(area)));
        }
        if pressed(ui, CTRL, Key::D) || pressed(ui, PLAIN, Key::Escape) {
            self.select(None);
        }
        for (key, by) in
            [(Key::ArrowLeft, [-1, 0]), (Key::ArrowRight, [1, 0]), (Key::ArrowUp, [0, -1]), (Key::ArrowDown, [0, 1])]
        {
            if (self.selection.is_some() || self.tool == Tool::Move) && pressed(ui, PLAIN, key) {
                self.shift(&mut draft.change("Move").picture, area, by);
            }
        }
        let is_clipboard =
            |event: &Event| matches!(event, Event::Copy | Event::Cut | Event::Paste(_) | Event::PasteImage(_));
        let event = take_event(ui, is_clipboard);
        if matches!(event, Some(Event::Copy | Event::Cut)) {
            let mut copy = draft.sheet.picture.clone();
            copy.pixels = copy.pixels.copy(inside(area, self.selection.unwrap_or(whole(area))), 0);
            shared.clipboard = Some(copy);
            ui.ctx().copy_text(CLIPBOARD_MARK.into());
        }
        if matches!(event, Some(Event::Cut)) || pressed(ui, PLAIN, Key::Delete) || pressed(ui, PLAIN, Key::Backspace) {
            let picture = &mut draft.change("Clear").picture;
            picture.pixels = self.lift(picture, area).under;
            self.select(None);
        }
        let colors = match (event, &shared.clipboard) {
            (Some(Event::Paste(_)), Some(copy)) => {
                Grid::from_fn(copy.pixels.size(), |point| copy.palette[copy.pixels.get(point).map_or(0, usize::from)])
            }
            (Some(Event::PasteImage(image)), _) => Grid::from_cells(
                image.resolution()[0],
                &Vec::from_iter(image.pixels().iter().map(|it| it.to_srgba_unmultiplied())),
            ),
            _ => return,
        };
        let (picture, mut pixels) = (&mut draft.change("Paste").picture, Grid::new(colors.size(), 0));
        colors
            .area()
            .points()
            .for_each(|point| pixels.set(point, picture.index_of(colors.get(point).unwrap_or_default())));
        self.paste(picture, area, pixels);
    }
}
