//! The strings that natives look for: keys such as `"controller"`, and fields such as `tint`.
//!
//! Those that a cart lists are in its ROM, where they never move, so comparing with one is comparing two words. One that
//! it does not list is nil here, which no table has as a key. So an option that was added after a game was built is
//! never found in that game's tables.

use everett_lua::{Builder, Value};

use super::input::{BUTTONS, MOUSE_BUTTONS};

macro_rules! names {
    ($($name:ident)*) => {
        pub(crate) struct Names {
            $(pub $name: Value,)*
            pub index: Value,
            pub looping: Value,
            pub buttons: [Value; BUTTONS.len()],
            pub mouse_buttons: [Value; MOUSE_BUTTONS.len()],
        }

        impl Names {
            /// Every name that this console knows. A few come twice.
            pub fn all() -> impl Iterator<Item = &'static str> {
                [$(stringify!($name),)* "__index", "loop"].into_iter().chain(BUTTONS).chain(MOUSE_BUTTONS)
            }

            /// Puts the names that a cart lists in its ROM, in that order.
            pub fn new(builder: &mut Builder, listed: &[String]) -> Names {
                let listed: Vec<_> = listed.iter().map(|name| (name, builder.string(name))).collect();
                let find = |wanted: &str| listed.iter().find(|(name, _)| *name == wanted).map_or(Value::NIL, |found| found.1);
                Names {
                    $($name: find(stringify!($name)),)*
                    index: find("__index"),
                    looping: find("loop"),
                    buttons: BUTTONS.map(find),
                    mouse_buttons: MOUSE_BUTTONS.map(find),
                }
            }
        }
    };
}

names! {
    done controller mouse gfx sound
    dx dy pressed released
    keyboard text repeated wheel lx ly rx ry
    spr x y angle sx sy ox oy pal tint flash alpha layer
    scale align left center right font shadow outline thickness layers time
    wrap reveal markup
    cx cy wrap_x wrap_y clip height horizon fov
    z blend normal add multiply erase uv w
    name volume pan pitch fade music effects
}
