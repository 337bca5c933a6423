//! What a player has done in a tick, in a form that can be sent.

use serde::{Deserialize, Serialize};

use super::GunInput;
use crate::{
    sim::{Angles, GameInput, Input},
    weapon::Stance,
};

/// What a player has done with a gun in one tick: to send to a server, to keep for a rollback, or to give to a second gun.
///
/// It has nothing that a game decides, such as ammunition or a buff, so a server can take it from any client. It also
/// has all that is held down, so the next one makes up for a release that was lost on the way.
///
/// ```
/// # use recoil_range::{GunInput, PlayerInput};
/// let (mut on_client, mut on_server) = (GunInput::default(), GunInput::default());
/// on_client.set_trigger(true);
/// let packet = serde_json::to_string(&on_client.player_input())?;
///
/// on_server.apply(&serde_json::from_str::<PlayerInput>(&packet)?);
/// assert_eq!(on_server.player_input(), on_client.player_input());
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerInput {
    pointing: Option<Angles>,
    turn: Angles,
    controller: (Angles, Angles),
    /// In the order in which they were done. Whatever is held and was not set in this tick comes last.
    actions: Vec<Action>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Action {
    Trigger(bool),
    Stance(Stance),
    Aimed(bool),
    Moving(bool),
    Reload,
    CancelReload,
    NextFireMode,
}

impl Action {
    fn of(input: &Input) -> Option<Self> {
        Some(match *input {
            Input::Trigger(held) => Self::Trigger(held),
            Input::Stance(stance) => Self::Stance(stance),
            Input::Aimed(aimed) => Self::Aimed(aimed),
            Input::Moving(moving) => Self::Moving(moving),
            Input::Reload => Self::Reload,
            Input::Game(GameInput::CancelReload) => Self::CancelReload,
            Input::NextFireMode => Self::NextFireMode,
            _ => return None,
        })
    }
}

impl GunInput {
    /// What the player has asked for the next tick. Call it after your last write, and before
    /// [`RecoilSystems::Equip`](super::RecoilSystems::Equip).
    pub fn player_input(&self) -> PlayerInput {
        let (trigger, conditions) = (self.held.trigger, self.held.conditions);
        let mut actions: Vec<Action> = self.queued.iter().filter_map(Action::of).collect();
        for held in [
            Action::Stance(conditions.stance),
            Action::Aimed(conditions.aimed),
            Action::Moving(conditions.moving),
            Action::Trigger(trigger),
        ] {
            if !actions.contains(&held) {
                actions.push(held);
            }
        }
        PlayerInput { pointing: self.pointing, turn: self.turn, controller: self.controller, actions }
    }

    /// Asks all of that of this gun, after whatever has been asked already.
    pub fn apply(&mut self, player: &PlayerInput) {
        if let Some(direction) = player.pointing {
            self.point(direction);
        }
        self.turn(player.turn);
        self.controller.0 += player.controller.0;
        self.controller.1 += player.controller.1;
        for action in &player.actions {
            match *action {
                Action::Trigger(held) => self.set_trigger(held),
                Action::Stance(stance) => self.set_stance(stance),
                Action::Aimed(aimed) => self.set_aimed(aimed),
                Action::Moving(moving) => self.set_moving(moving),
                Action::Reload => self.reload(),
                Action::CancelReload => self.cancel_reload(),
                Action::NextFireMode => self.next_fire_mode(),
            }
        }
    }
}
