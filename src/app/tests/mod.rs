//! The whole app without a window or a renderer, on a clock that each test steps by hand.

mod class;
mod compare;
mod controls;
mod demo;
mod dialogs;
mod directors;
mod drills;
mod driver;
mod edit;
mod feel;
mod first_minute;
mod gamepad;
mod gunsmith;
mod lessons;
mod links;
mod open;
mod order;
mod preferences;
mod random_use;
mod rules;
mod touch;
mod tracing;
mod training;
mod visits;
mod whose_data;
