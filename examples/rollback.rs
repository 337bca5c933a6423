//! A client and a server in one process, a tenth of a second apart.
//!
//! The client fires at once and sends its input. The server decides the reserve and the buffs, and sends its gun back
//! after every tick. Where the client had predicted otherwise, it puts that gun back and plays its later ticks again.
//!
//! `cargo run --no-default-features --features plugin --example rollback`

use std::collections::VecDeque;

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};
use recoil_range::{
    Angles, Firearm, GunEvent, GunEventKind, GunInput, GunPose, GunState, PlayerInput, RecoilPlugin, SavedGun,
    WeaponAsset,
};
use serde::{Serialize, de::DeserializeOwned};

const TICK_S: f64 = 1.0 / 60.0;
const DELAY_TICKS: u32 = 6;
const TICKS: u32 = 300;

/// The guns run in a schedule of their own, so that a rollback can run it several times in one frame.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct Tick;

/// The player holds the trigger and pulls down, begins a reload, thinks better of it, and later reloads after all.
fn play(tick: u32, input: &mut GunInput) {
    let is_firing = matches!(tick, 10..100 | 130..160 | 280..);
    input.set_trigger(is_firing);
    if is_firing {
        input.turn(Angles::new(0.0, -6.0 * TICK_S));
    }
    match tick {
        105 | 165 => input.reload(),
        125 => input.cancel_reload(),
        _ => {}
    }
}

/// What only the server knows: the player is a few rounds short, has a small reserve, and gets a buff for a second.
fn rule(tick: u32, input: &mut GunInput) {
    if tick == 0 {
        input.set_ammo(20);
        input.set_reserve(Some(10));
    }
    let scale = if (40..100).contains(&tick) { 0.5 } else { 1.0 };
    input.set_recoil_scale(scale);
    input.set_spread_scale(scale);
}

/// One machine, with its copy of the gun.
struct Machine {
    app: App,
    gun: Entity,
}

impl Machine {
    fn new() -> Result<Self> {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, AssetPlugin::default(), RecoilPlugin::new(Tick)));
        let carbine = WeaponAsset::from_ron("carbine", include_str!("assets/carbine.weapon.ron"))?;
        let weapon = app.world_mut().resource_mut::<Assets<WeaponAsset>>().add(carbine);
        // This is the first gun on both machines, so it has the same seed on both.
        let gun = app.world_mut().spawn(Firearm::new(weapon)).id();
        Ok(Self { app, gun })
    }

    fn input(&mut self) -> Mut<'_, GunInput> {
        self.app.world_mut().get_mut(self.gun).expect("a firearm has an input")
    }

    fn state(&mut self) -> Mut<'_, GunState> {
        self.app.world_mut().get_mut(self.gun).expect("the first tick has loaded the gun")
    }

    fn pose(&self) -> &GunPose {
        self.app.world().get(self.gun).expect("a firearm has a pose")
    }

    /// Runs one tick, and gives what the gun did in it.
    fn tick(&mut self) -> Vec<GunEvent> {
        self.input().set_tick_length(TICK_S);
        self.app.world_mut().run_schedule(Tick);
        self.app.world_mut().resource_mut::<Messages<GunEvent>>().drain().collect()
    }
}

/// One direction of the network: packets, each with the tick at which it arrives.
#[derive(Default)]
struct Wire(VecDeque<(u32, String)>);

impl Wire {
    fn send(&mut self, now: u32, message: &impl Serialize) -> Result {
        self.0.push_back((now + DELAY_TICKS, serde_json::to_string(message)?));
        Ok(())
    }

    fn receive<T: DeserializeOwned>(&mut self, now: u32) -> Result<Option<T>> {
        let packet = self.0.pop_front_if(|(arrival, _)| *arrival <= now);
        Ok(packet.map(|(_, text)| serde_json::from_str(&text)).transpose()?)
    }
}

/// Gives the number of rollbacks, once the client has heard the server's last word.
fn run(client: &mut Machine, server: &mut Machine) -> Result<u32> {
    let (mut to_server, mut to_client) = (Wire::default(), Wire::default());
    // Each tick that the server has yet to answer: the input, and the gun that the client predicted from it.
    let mut unanswered: VecDeque<(PlayerInput, SavedGun)> = VecDeque::new();
    let mut rollbacks = 0;

    for now in 0..TICKS + 2 * DELAY_TICKS {
        if let Some(truth) = to_client.receive::<SavedGun>(now)?
            && unanswered.pop_front().is_some_and(|(_, predicted)| predicted != truth)
        {
            println!("tick {now:3}, client: rolls back {} ticks", unanswered.len());
            rollbacks += 1;
            client.state().restore(&truth)?;
            for (input, predicted) in &mut unanswered {
                client.input().apply(input);
                // These shots have been seen and heard already, so their events are dropped.
                client.tick();
                *predicted = client.state().save();
            }
        }

        if now < TICKS {
            play(now, &mut client.input());
            let input = client.input().player_input();
            to_server.send(now, &input)?;
            client.tick();
            unanswered.push_back((input, client.state().save()));
        }

        if let Some(input) = to_server.receive::<PlayerInput>(now)? {
            rule(now - DELAY_TICKS, &mut server.input());
            server.input().apply(&input);
            for event in server.tick().iter().filter(|event| !matches!(event.kind, GunEventKind::Shot(_))) {
                let GunPose { ammo, reserve, .. } = server.pose();
                println!("tick {now:3}, server: {:?}, with {ammo} + {} rounds", event.kind, reserve.unwrap_or(0));
            }
            to_client.send(now, &server.state().save())?;
        }
    }
    Ok(rollbacks)
}

fn main() -> Result {
    let (mut client, mut server) = (Machine::new()?, Machine::new()?);
    let rollbacks = run(&mut client, &mut server)?;
    let verdict = if client.state().save() == server.state().save() { "agree to the last bit" } else { "differ" };
    println!("After {rollbacks} rollbacks in {TICKS} ticks, the two guns {verdict}.");
    Ok(())
}

#[test]
fn the_client_rolls_back_once_for_each_decision_of_the_server_and_ends_where_it_does() -> Result {
    let (mut client, mut server) = (Machine::new()?, Machine::new()?);
    // The ammunition, the buff and the buff's end.
    assert_eq!(run(&mut client, &mut server)?, 3);
    assert_eq!(client.state().save(), server.state().save());
    // The 10 rounds of the reserve, less the 4 that leave at 660 a minute in the last 19 ticks.
    assert_eq!((client.pose().ammo, client.pose().reserve), (6, Some(0)));
    Ok(())
}
