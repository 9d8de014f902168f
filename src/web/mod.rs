//! The HTTP interface and the page: a thin front end over [`crate::api`].
//!
//! A route is one of the core's operations, with its request as the body and its answer as the reply.
//! `routes` lists them once, and both the server and its OpenAPI description are made from that list.

mod assets;
mod dispatch;
mod failure;
mod guard;
mod limits;
mod openapi;
mod requests;
mod route;
mod routes;
mod schemas;
mod server;

pub(crate) use server::Server;
