use super::*;

/// The sample `radial`, after three shots of a spray, crouched and in the middle of a turn.
fn in_mid_spray() -> Rig {
    let mut rig = Rig::new(case("radial", &[]));
    rig.at(0.0, Input::Stance(crate::weapon::Stance::Crouch)).at(0.0, Input::Game(GameInput::Reserve(Some(7))));
    rig.at(0.0, Input::Trigger(true)).turn(0.1, 1.0, -2.0, 0.5).take(0.25, None);
    rig
}

#[test]
fn a_saved_gun_with_any_character_changed_or_its_end_cut_off_is_refused_or_means_the_same() {
    let saved = in_mid_spray().gun.save();
    let text = serde_json::to_string(&saved).unwrap();
    let mut damaged = 0;
    for (place, character) in text.char_indices() {
        assert!(serde_json::from_str::<SavedGun>(&text[..place]).is_err());
        let changed = format!("{}{}{}", &text[..place], if character == '3' { '4' } else { '3' }, &text[place + 1..]);
        match serde_json::from_str::<SavedGun>(&changed) {
            // Such as the seventeenth digit of a number.
            Ok(read) => assert_eq!(read, saved, "{changed}"),
            Err(error) => damaged += usize::from(error.to_string().contains("this saved gun is damaged")),
        }
    }
    assert!(damaged > 300, "the checksum refused only {damaged}");
    let newer = serde_json::from_str::<SavedGun>(&text.replace("\"format\":1", "\"format\":2")).unwrap_err();
    assert!(newer.to_string().contains("in format 2"));
}
