//! The words of a description. Anything else can be given by number.

pub const OBJECT_TYPES: [(&str, i32); 3] = [("active", 2), ("string", 3), ("counter", 7)];
pub const QUALIFIERS: [(&str, i32); 3] = [("Good", 1), ("Enemies", 4), ("Collectables", 9)];
pub const KEYS: [(&str, i32); 6] =
    [("Enter", 13), ("Shift", 16), ("Escape", 27), ("Space", 32), ("Left", 37), ("Right", 39)];
pub const COMPARISONS: [&str; 6] = ["=", "<>", "<=", "<", ">=", ">"];
pub const OPERATORS: [(&str, i32); 5] = [("+", 2), ("-", 4), ("*", 6), ("/", 8), ("mod", 10)];

/// A name, an object type and a number. Those that end in a bracket take arguments.
pub const FUNCTIONS: [(&str, i32, i32); 12] = [
    (",", -1, -3),
    (")", -1, -2),
    ("(", -1, -1),
    ("Random(", -1, 1),
    ("Str$(", -1, 4),
    ("Sin(", -1, 10),
    ("Min(", -1, 40),
    ("Max(", -1, 41),
    ("LoopIndex(", -1, 46),
    ("FrameWidth", -3, 6),
    ("FrameHeight", -3, 7),
    ("timer", -4, 0),
];
pub const PROPERTIES: [(&str, i32); 3] = [("Y", 1), ("X", 11), ("count", 15)];

/// Where a word belongs to whichever object it follows.
const OBJECT: i32 = 0;

/// A word, an object type, an id and the codes of its parameters.
pub const RECORDS: &[(&str, i32, i32, &[i32])] = &[
    ("always", -1, -1, &[]),
    ("compare", -1, -3, &[22, 23]),
    ("only-once-while-true", -1, -7, &[]),
    ("global", -1, -8, &[49, 23]),
    ("group-is-active", -1, -12, &[39]),
    ("on-loop", -1, -16, &[45]),
    ("on-group-activation", -1, -23, &[]),
    ("chance", -1, -26, &[22, 22]),
    ("silent", -2, -1, &[35]),
    ("start-of-frame", -3, -1, &[]),
    ("on-timer-event", -4, -6, &[45]),
    ("every", -4, -8, &[2]),
    ("key-pressed", -6, -1, &[14]),
    ("key-held", -6, -2, &[14]),
    ("clicked", -6, -7, &[32, 1]),
    ("overlaps", OBJECT, -4, &[1]),
    ("is-out", OBJECT, -10, &[]),
    ("collides", OBJECT, -14, &[1]),
    ("flag-is-on", OBJECT, -25, &[22]),
    ("value", OBJECT, -27, &[50, 23]),
    ("count", OBJECT, -32, &[23]),
    ("on-each", OBJECT, -41, &[45]),
    ("set-global", -1, 3, &[49, 22]),
    ("subtract-global", -1, 4, &[49, 22]),
    ("add-global", -1, 5, &[49, 22]),
    ("activate", -1, 6, &[39]),
    ("deactivate", -1, 7, &[39]),
    ("start-loop", -1, 14, &[45, 22]),
    ("stop-loop", -1, 15, &[45]),
    ("set-global-string", -1, 19, &[58, 45]),
    ("play", -2, 0, &[6]),
    ("play-times", -2, 4, &[6, 27]),
    ("stop-sample", -2, 6, &[35]),
    ("next-frame", -3, 0, &[]),
    ("jump", -3, 2, &[26]),
    ("end-application", -3, 4, &[]),
    ("restart-frame", -3, 6, &[]),
    ("fire-after", -4, 1, &[2, 45]),
    ("create", -5, 0, &[9]),
    ("move-to", OBJECT, 1, &[16]),
    ("set-x", OBJECT, 2, &[22]),
    ("set-y", OBJECT, 3, &[22]),
    ("look-at", OBJECT, 14, &[16]),
    ("animate", OBJECT, 17, &[10]),
    ("destroy", OBJECT, 24, &[]),
    ("hide", OBJECT, 26, &[]),
    ("show", OBJECT, 27, &[]),
    ("flash", OBJECT, 28, &[2]),
    ("set", OBJECT, 31, &[50, 22]),
    ("add", OBJECT, 32, &[50, 22]),
    ("subtract", OBJECT, 33, &[50, 22]),
    ("flag-on", OBJECT, 35, &[22]),
    ("flag-off", OBJECT, 36, &[22]),
    ("set-alpha", OBJECT, 65, &[22]),
    ("for-each", OBJECT, 76, &[45]),
    ("set-counter", OBJECT, 80, &[22]),
    ("set-text", OBJECT, 88, &[45]),
];
