//! miti
