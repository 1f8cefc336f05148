//! Marks that are shown and never enforced. They hold numbers, plain text and hex colours, so none can carry markup.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

const MAX_POINTS: usize = 2_000;
const MAX_TEXT_BYTES: usize = 2_000;
/// No coordinate or length is further from 0 than this many cells.
const MAX_EXTENT: f32 = 100.0;

/// `[x, y]` in cells, right and down from the grid's top-left corner: the centre of r1c2 is `[1.5, 0.5]`.
pub type Point = [f32; 2];

/// A shape with its colours. Lengths are in cells.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Drawing {
    /// What is drawn.
    #[serde(flatten)]
    pub shape: Shape,
    /// Whether it lies under or over the grid lines.
    #[serde(default)]
    pub layer: Layer,
    /// The colour of the line or outline; none is drawn without it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stroke: Option<Colour>,
    /// The width of the line or outline.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub thickness: f32,
    /// The colour of the inside, or of the letters of a text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fill: Option<Colour>,
}

/// The geometry of a drawing. Angles are degrees clockwise about the centre.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "shape", rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Shape {
    /// A line through two points, or a polyline through more.
    Line {
        /// The points, in order.
        points: Vec<Point>,
        /// The length of an arrowhead at the last point; 0 for none.
        #[serde(default, skip_serializing_if = "is_zero")]
        head: f32,
    },
    /// A rectangle, or with round corners a pill.
    Rectangle {
        /// Its centre.
        centre: Point,
        /// Its width.
        width: f32,
        /// Its height.
        height: f32,
        /// The radius of its corners.
        #[serde(default, skip_serializing_if = "is_zero")]
        rounding: f32,
        /// Its rotation.
        #[serde(default, skip_serializing_if = "is_zero")]
        angle: f32,
    },
    /// An ellipse.
    Ellipse {
        /// Its centre.
        centre: Point,
        /// Its width.
        width: f32,
        /// Its height.
        height: f32,
        /// Its rotation.
        #[serde(default, skip_serializing_if = "is_zero")]
        angle: f32,
    },
    /// A circle.
    Circle {
        /// Its centre.
        centre: Point,
        /// Its radius.
        radius: f32,
    },
    /// Plain text.
    Text {
        /// Its centre.
        centre: Point,
        /// The words.
        text: String,
        /// The font size.
        size: f32,
        /// Its rotation.
        #[serde(default, skip_serializing_if = "is_zero")]
        angle: f32,
    },
}

/// Where a drawing lies. Within a layer, later drawings cover earlier ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Layer {
    /// Under the grid lines and clues.
    #[default]
    Under,
    /// Over the grid lines and clues.
    Over,
}

/// A colour, written `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(extend("pattern" = "^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$"))]
pub struct Colour([u8; 4]);

impl Colour {
    /// From red, green, blue and opacity.
    pub const fn from_rgba(rgba: [u8; 4]) -> Self {
        Self(rgba)
    }

    /// Red, green, blue and opacity.
    pub const fn rgba(self) -> [u8; 4] {
        self.0
    }
}

impl std::str::FromStr for Colour {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let figures = text.trim().strip_prefix('#').and_then(|hex| hex.chars().map(|c| c.to_digit(16)).collect());
        let figures: Vec<u32> = figures.unwrap_or_default();
        let width = match figures.len() {
            3 | 4 => 1,
            6 | 8 => 2,
            _ => {
                return Err(format!("{:?} is not a colour; write it in hex, as in \"#33bbbb\"", format!("{text:.40}")));
            }
        };
        let mut rgba = [u8::MAX; 4];
        for (channel, figures) in rgba.iter_mut().zip(figures.chunks(width)) {
            *channel = (figures[0] * 16 + figures[width - 1]) as u8;
        }
        Ok(Self(rgba))
    }
}

impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [red, green, blue, opacity] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")?;
        if opacity == u8::MAX { Ok(()) } else { write!(f, "{opacity:02x}") }
    }
}

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Colour> for String {
    fn from(colour: Colour) -> Self {
        colour.to_string()
    }
}

fn is_zero(number: &f32) -> bool {
    *number == 0.0
}

impl Drawing {
    /// A shape with no colours yet.
    pub fn new(shape: Shape, layer: Layer) -> Self {
        Self { shape, layer, stroke: None, thickness: 0.0, fill: None }
    }

    /// Checks that the drawing is within the limits of a puzzle document, and says why not.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), String> {
        let (points, lengths, angle) = match &self.shape {
            Shape::Line { points, .. } if !(2..=MAX_POINTS).contains(&points.len()) => {
                return Err(format!("a line has {} points; use 2 to {MAX_POINTS}", points.len()));
            }
            Shape::Text { text, .. } if text.len() > MAX_TEXT_BYTES => {
                return Err(format!("a text has {} bytes; the limit is {MAX_TEXT_BYTES}", text.len()));
            }
            Shape::Line { points, head } => (points.as_flattened(), [*head, 0.0, 0.0], 0.0),
            Shape::Rectangle { centre, width, height, rounding, angle } => {
                (&centre[..], [*width, *height, *rounding], *angle)
            }
            Shape::Ellipse { centre, width, height, angle } => (&centre[..], [*width, *height, 0.0], *angle),
            Shape::Circle { centre, radius } => (&centre[..], [*radius, 0.0, 0.0], 0.0),
            Shape::Text { centre, size, angle, .. } => (&centre[..], [*size, 0.0, 0.0], *angle),
        };
        if !points.iter().all(|coordinate| coordinate.abs() <= MAX_EXTENT) {
            Err(format!("a point is over {MAX_EXTENT} cells from the grid's corner"))
        } else if !lengths.iter().chain([&self.thickness]).all(|length| (0.0..=MAX_EXTENT).contains(length)) {
            Err(format!("a length is not between 0 and {MAX_EXTENT} cells"))
        } else if !(-360.0..=360.0).contains(&angle) {
            Err("an angle is not between -360 and 360 degrees".to_owned())
        } else {
            Ok(())
        }
    }
}
