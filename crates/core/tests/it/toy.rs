//! An engine whose files hold a name, then a line for each move: its name, startup and advantage on guard.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use actionscope_core::Workspace;
use actionscope_model::*;

pub fn open(files: &[(&str, &str)]) -> Workspace {
    open_set(FileSet::from_memory(files.iter().copied()))
}

pub fn open_set(files: FileSet) -> Workspace {
    Workspace::open_with(&[&Toy], files)
}

/// A file that counts the times it is read whole.
pub struct Counted(pub Vec<u8>, pub Arc<AtomicUsize>);

impl Source for Counted {
    fn size(&self) -> u64 {
        self.0.size()
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> std::io::Result<()> {
        self.1.fetch_add(usize::from(buffer.len() == self.0.len()), Ordering::Relaxed);
        self.0.read_at(offset, buffer)
    }
}

struct Toy;

impl Engine for Toy {
    fn id(&self) -> &'static str {
        "toy"
    }

    fn title(&self) -> &'static str {
        "Toy"
    }

    fn accepts(&self) -> &'static str {
        "a .toy file"
    }

    fn discover(&self, files: &FileSet) -> Discovery {
        let candidate = |file: &File| {
            let head = file.read_head(8).ok()?;
            let (name, path, file) = (lines(&decode_text(&head)).next()?.into(), file.path().to_string(), file.clone());
            let open =
                move || Ok(Arc::new(Fighter { text: file.read_text()?, file: file.clone() }) as Arc<dyn Subject>);
            Some(Candidate { name, path, open: Box::new(open) })
        };
        let files = files.dropped().iter().filter(|file| file.has_extension("toy") || file.has_extension("apk"));
        Discovery { candidates: files.filter_map(candidate).collect(), problems: Vec::new() }
    }

    fn reference(&self) -> Option<Arc<dyn Subject>> {
        Some(Arc::new(Fighter { file: File::new("", Vec::new()), text: String::new() }))
    }
}

struct Fighter {
    file: File,
    text: String,
}

impl Fighter {
    fn moves(&self) -> impl Iterator<Item = (u32, Vec<&str>)> {
        (1..).zip(lines(&self.text)).skip(1).map(|(number, line)| (number, line.split(',').collect()))
    }

    fn table(&self) -> Table {
        let mut table = Table::new([
            Column::text("name", "Name"),
            Column::number("startup", "Startup"),
            Column::number("on_guard", "On guard"),
            Column::number("line", "Event").hidden(),
        ]);
        for (line, fields) in self.moves() {
            let number = |at: usize| fields.get(at).and_then(|field| field.parse::<i32>().ok());
            let cells = cells![fields[0].to_owned(), number(1), number(2), line - 1];
            table.rows.push(Row::new(line, cells).at(Location::line(self.file.path(), line)));
        }
        table
    }
}

impl Subject for Fighter {
    fn overview(&self) -> Overview {
        let option = |name, kind| ViewOption::new(name, name, kind, "");
        let sim = View::new("sim", "Lab", "")
            .with(option("move", OptionKind::Text))
            .with(option("gap", OptionKind::Number))
            .with(option(
                "stance",
                OptionKind::Choice(vec![Choice::new("stand", "Upright"), Choice::new("air", "Air")]),
            ))
            .with(option("vs", OptionKind::Subject(vec![Choice::new("dummy", "Dummy")])));
        let short =
            |(line, _)| Diagnostic::warning("short", "too few fields").at(Location::line(self.file.path(), line));
        Overview {
            views: vec![View::new("moves", "Moves", ""), sim.following_selection()],
            outline: Outline { title: "Moves".into(), option: "move".into(), items: Vec::new() },
            problems: self.moves().filter(|(_, fields)| fields.len() < 3).map(short).collect(),
            ..Overview::default()
        }
    }

    fn items(&self) -> Vec<Item> {
        let item =
            |(_, fields): (u32, Vec<&str>)| Item { key: fields[0].into(), label: fields[0].into(), ..Item::default() };
        self.moves().map(item).collect()
    }

    fn answer(&self, query: &Query, others: &Others) -> Result<Answer> {
        let opponent = others.get::<Self>("vs").map_or("nobody", |opponent| opponent.file.path());
        Ok(Answer::of(self.table()).with_headline(format!("{opponent} {}", query.text("stance").unwrap_or_default())))
    }

    fn check(&self) -> Vec<Diagnostic> {
        let instant = self.moves().filter(|(_, fields)| fields.get(1) == Some(&"0"));
        let problem = |(line, _)| Diagnostic::error("instant", "no startup").at(Location::line(self.file.path(), line));
        instant.map(problem).map(|problem| problem.with_fix("Give it some.")).collect()
    }

    /// A file whose first line starts with `Script` is compared as events are.
    fn comparisons(&self) -> Vec<Comparison> {
        let (title, identity, label, columns) = match lines(&self.text).next() {
            Some(title) if title.starts_with("Script") => (title, vec![], vec!["line"], vec!["name"]),
            _ => ("Moves", vec!["name"], vec!["name"], vec!["startup", "on_guard"]),
        };
        vec![Comparison { title: title.into(), query: Query::new("moves"), identity, label, columns }]
    }

    fn searches(&self) -> Vec<Query> {
        vec![Query::new("moves")]
    }

    fn text_files(&self) -> Vec<File> {
        vec![self.file.clone()]
    }
}

pub fn ids(workspace: &Workspace) -> Vec<String> {
    workspace.catalog().subjects.into_iter().map(|subject| subject.id).collect()
}

/// Each row's cells, joined by `|`.
pub fn rows(answer: &Answer) -> Vec<String> {
    let row = |row: &Row| row.cells.iter().map(Cell::text).collect::<Vec<_>>().join("|");
    answer.table().unwrap().rows.iter().map(row).collect()
}

pub fn listing(answer: &Answer) -> &[Line] {
    let Shape::Listing(listing) = &answer.panels[0].shape else { panic!("not a listing") };
    &listing.lines
}
