//! `builds`: the front, and the ranking.

use crate::desk::{Desk, assert_near, column};

#[test]
fn builds_lists_the_front_as_loadouts_that_other_commands_take() {
    let desk = Desk::new();
    // The brake takes 20 % off the climb and adds 15 % sideways, and the compensator takes 10 % off both.
    let call = "builds ./radial.ron+vertical-grip --slots muzzle --by vertical,horizontal";
    let rows = desk.rows(call);
    let loadouts = ["./radial.ron+vertical-grip+muzzle-brake", "./radial.ron+vertical-grip+compensator"];
    assert_eq!(column(&rows, "loadout"), loadouts);
    for row in &rows {
        let card = desk.rows(&format!("card {}", row["loadout"]));
        let on_card = card.iter().find(|line| line["stat"] == "vertical_factor").unwrap();
        assert_near(row, "vertical_factor", on_card["value"].parse().unwrap(), 1e-9);
    }
    assert_near(&rows[0], "horizontal_factor", 1.15, 1e-9);
    assert_near(&rows[0], "cost", 35.0, 0.0);
    assert_eq!(column(&desk.rows(&format!("{call} --budget 30")), "loadout"), loadouts[1..]);
    assert_eq!(column(&desk.rows(&format!("{call} --without compensator --most 2")), "loadout").len(), 2);
    assert!(desk.out(&format!("{call} --format svg")).contains("1: Muzzle Brake"));
    let with_a_stock = desk.out("builds akm --slots muzzle,stock --by vertical,horizontal --format svg");
    assert!(with_a_stock.contains("each numbered build has Heavy Stock") && with_a_stock.contains("2: Compensator"));

    let linked = desk.rows("builds #akm&stance=crouch --slots grip --by vertical");
    assert_eq!(column(&linked, "loadout"), ["akm+vertical-grip"]);
    let modified = desk.rows("builds #akm --vertical-pct -20 --slots grip --by vertical");
    assert_eq!(
        desk.rows(&format!("pattern {}", modified[0]["loadout"])),
        desk.rows("pattern akm+vertical-grip --vertical-pct -20")
    );
}

#[test]
fn a_ranked_build_has_the_figures_that_hits_and_ttk_give_it() {
    let desk = Desk::new();
    let firing = "--distance 50 --runs 700 --seed 4 --hand-error 15";
    let call = format!("builds akm --slots muzzle,bolt --rank ttk --top 2 {firing}");
    let rows = desk.rows(&call);
    assert_eq!(rows.len(), 2);
    assert_eq!(rows, desk.rows(&format!("{call} --threads 1")));
    let same = format!("{} {firing}", rows[0]["loadout"]);
    for key in ["expected_s", "t100_mean_s", "finished"] {
        assert_near(&rows[0], key, desk.rows(&format!("ttk {same}"))[0][key].parse().unwrap(), 2e-9);
    }
    let shots = desk.rows(&format!("hits {same}"));
    let hits: f64 =
        shots.iter().flat_map(|shot| ["p_body", "p_head"].map(|key| shot[key].parse::<f64>().unwrap())).sum();
    assert_near(&rows[0], "hit_rate", hits / 30.0, 1e-8);
    // Nothing or one of three in the muzzle, and nothing or one of two bolts.
    assert!(desk.out(&call).contains("the best of all 12 builds that differ in what they fire"));
    // Neither the magazine nor the damage changes where the first 30 shots go.
    let alike =
        "builds akm --slots ammunition,magazine --by damage,magazine,cost --rank hits --off kick,spread --runs 50";
    assert!(desk.out(alike).contains("cannot be told apart"));
}

#[test]
fn builds_refuses_what_it_cannot_answer() {
    let desk = Desk::new();
    desk.refuses("builds akm --by recoil", 2, "hip_spread");
    desk.refuses("builds akm --slots barel", 2, "no slot `barel`; it has ammunition, barrel");
    desk.refuses("builds akm --without compensater", 2, "did you mean `compensator`?");
    desk.refuses("builds akm --min-magazine 500", 1, "the largest magazine holds 60");
    desk.refuses("builds akm+drum --budget 5", 1, "none costs less than 25");
    desk.refuses("builds akm --top 3", 2, "--rank");
    desk.refuses("builds akm --distance 10,20", 2, "one distance");
    desk.refuses("builds akm m4a1", 2, "m4a1");
    desk.refuses("builds m9 --distance 2000 --rank ttk", 1, "no build kills at 2000 m");
    desk.refuses("builds buildup.ron --rank ttk", 1, "no `damage` block");
}
