//! The HTTP interface and the page: a thin front end over [`crate::api`].
//!
//! Each public operation is a route, with its request as the body and its answer as the reply.

mod assets;
mod calls;
mod failure;
mod guard;
mod limits;
mod listen;
mod openapi;
mod origin;
mod queue;
mod server;

pub(crate) use origin::Origin;
pub(crate) use server::Server;
