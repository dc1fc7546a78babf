use actionscope_model::{Item, Link, OptionKind, Outline, Overview, Query, View, ViewOption};
use actionscope_session::Route;

fn overview() -> Overview {
    let view = |name: &str, options: &[&str]| {
        let declared = options.iter().map(|option| ViewOption::new(option, "", OptionKind::Text, ""));
        declared.fold(View::new(name, "", ""), View::with)
    };
    let items = ["200", "210"].map(|key| Item { key: key.into(), ..Item::default() });
    Overview {
        views: vec![
            view("moves", &["state", "vs"]),
            view("sim", &["state", "vs", "gap", "input"]).following_selection(),
        ],
        outline: Outline { option: "state".into(), items: items.into(), ..Outline::default() },
        ..Overview::default()
    }
}

fn route(pairs: &[(&str, &str)]) -> Route {
    Route::from_pairs(pairs.iter().map(|&(name, value)| (name.into(), value.into())).collect())
}

#[test]
fn a_link_keeps_every_name() {
    let pairs = [("subject", "maple"), ("view", "sim"), ("gap", "30"), ("state", "210"), ("focus", "4")];
    assert_eq!(route(&pairs).pairs().collect::<Vec<_>>(), pairs);
}

#[test]
fn only_a_view_that_follows_the_selection_is_given_it() {
    let query = |view| route(&[("view", view), ("state", "210"), ("gap", "3")]).query(&overview());
    assert_eq!(query("moves"), Some(Query::new("moves")));
    assert_eq!(query("sim"), Some(Query::new("sim").with("state", 210).with("gap", 3)));
}

#[test]
fn no_selection_means_the_first_item_and_a_blank_one_means_all() {
    assert_eq!(route(&[("view", "sim")]).query(&overview()), Some(Query::new("sim").with("state", 200)));
    assert_eq!(route(&[("view", "sim"), ("state", "")]).query(&overview()), Some(Query::new("sim")));
}

#[test]
fn following_a_link_carries_shared_options_and_drops_stale_ones() {
    let mut route = route(&[("view", "moves"), ("vs", "mirror"), ("gap", "90")]);
    route.follow(&Link::to(Query::new("sim").with("state", 210).with("input", "5X")), &overview());
    let shared = Query::new("sim").with("vs", "mirror");
    assert_eq!(route.query(&overview()), Some(shared.clone().with("state", 210).with("input", "5X")));
    route.select("200", &overview());
    assert_eq!(route.query(&overview()), Some(shared.with("state", 200)));
}
