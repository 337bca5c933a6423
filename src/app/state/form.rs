//! Plain choices, such as the settings, which a panel fills in like a form and submits whole.

use std::ops::Deref;

use bevy::{
    ecs::{component::Mutable, system::SystemParam},
    prelude::*,
};

use crate::app::frame::{InTurn, RangeSystems};

/// A request to replace the resource `T`.
#[derive(Message)]
pub(crate) struct Submit<T: Resource>(T);

/// Reads the resource `T`, and can ask for it to be changed.
#[derive(SystemParam)]
pub(crate) struct Form<'w, T: Resource> {
    current: Res<'w, T>,
    requests: MessageWriter<'w, Submit<T>>,
}

impl<T: Resource + Clone + PartialEq> Form<'_, T> {
    /// Lets widgets work on a copy, and submits that if they have changed it.
    pub fn edit<R>(&mut self, widgets: impl FnOnce(&mut T) -> R) -> R {
        let mut copy = self.current.clone();
        let result = widgets(&mut copy);
        if copy != *self.current {
            self.requests.write(Submit(copy));
        }
        result
    }
}

impl<T: Resource> Deref for Form<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.current
    }
}

/// Lets panels take the resource `T` as a [`Form`].
pub(crate) fn plugin<T: Resource<Mutability = Mutable> + Clone>(app: &mut App) {
    app.add_message::<Submit<T>>().add_in_turn(Update, RangeSystems::Forms, accept::<T>);
}

fn accept<T: Resource<Mutability = Mutable> + Clone>(mut requests: MessageReader<Submit<T>>, mut resource: ResMut<T>) {
    if let Some(Submit(value)) = requests.read().last() {
        *resource = value.clone();
    }
}
