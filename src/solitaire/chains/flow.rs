//! Minimum-cost maximum flow, for small whole costs.
//!
//! A *pipe* has room for so many units of flow, at a cost for each. Each phase finds the shortest
//! distances from the source, then fills every path of that length. Few distinct lengths occur, so
//! there are few phases.

use std::collections::VecDeque;

#[derive(Clone, Copy)]
pub(super) struct PipeId(usize);

struct Pipe {
    to: usize,
    room: u32,
    cost: i32,
}

/// Pipes come in pairs, and what flows through one makes room in the other to take it back.
fn reverse(index: usize) -> usize {
    index ^ 1
}

/// Ordered by cost first. Counting pipes too keeps circuits of no cost out of the shortest paths.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    cost: i32,
    pipes: u32,
}

pub(super) struct Flow {
    pipes: Vec<Pipe>,
    outgoing: Vec<Vec<usize>>,
    /// From the source, through pipes with room.
    distances: Vec<Option<Distance>>,
}

impl Flow {
    pub fn new(nodes: usize) -> Self {
        Self { pipes: Vec::new(), outgoing: vec![Vec::new(); nodes], distances: Vec::new() }
    }

    pub fn add(&mut self, from: usize, to: usize, room: u32, cost: i32) -> PipeId {
        let index = self.pipes.len();
        self.pipes.extend([Pipe { to, room, cost }, Pipe { to: from, room: 0, cost: -cost }]);
        self.outgoing[from].push(index);
        self.outgoing[to].push(reverse(index));
        PipeId(index)
    }

    pub fn through(&self, pipe: PipeId) -> u32 {
        self.pipes[reverse(pipe.0)].room
    }

    /// Sends as much as it can, as cheaply as it can, and returns how much.
    pub fn maximise(&mut self, source: usize, sink: usize) -> u32 {
        let mut sent = 0;
        loop {
            self.measure_from(source);
            if self.distances[sink].is_none() {
                return sent;
            }
            sent += self.saturate(source, sink);
        }
    }

    /// Bellman–Ford with a queue, since taking flow back has a negative cost.
    fn measure_from(&mut self, source: usize) {
        self.distances = vec![None; self.outgoing.len()];
        self.distances[source] = Some(Distance { cost: 0, pipes: 0 });
        let mut queue = VecDeque::from([source]);
        let mut is_queued = vec![false; self.outgoing.len()];
        while let Some(node) = queue.pop_front() {
            is_queued[node] = false;
            for pipe in self.outgoing[node].iter().map(|index| &self.pipes[*index]) {
                let Some(distance) = self.distance_through(node, pipe) else { continue };
                if self.distances[pipe.to].is_none_or(|known| distance < known) {
                    self.distances[pipe.to] = Some(distance);
                    if !is_queued[pipe.to] {
                        is_queued[pipe.to] = true;
                        queue.push_back(pipe.to);
                    }
                }
            }
        }
    }

    fn distance_through(&self, from: usize, pipe: &Pipe) -> Option<Distance> {
        let Distance { cost, pipes } = self.distances[from]?;
        (pipe.room > 0).then(|| Distance { cost: cost + pipe.cost, pipes: pipes + 1 })
    }

    /// Fills the shortest paths until none is left.
    fn saturate(&mut self, source: usize, sink: usize) -> u32 {
        // For each node, how many of its pipes are known to lead nowhere.
        let mut tried = vec![0; self.outgoing.len()];
        let mut path: Vec<usize> = Vec::new();
        let mut sent = 0;
        loop {
            let node = path.last().map_or(source, |last| self.pipes[*last].to);
            if node == sink {
                let amount = path.iter().map(|index| self.pipes[*index].room).min().unwrap_or(0);
                for index in path.drain(..) {
                    self.pipes[index].room -= amount;
                    self.pipes[reverse(index)].room += amount;
                }
                sent += amount;
            } else if let Some(&index) = self.outgoing[node].get(tried[node]) {
                let pipe = &self.pipes[index];
                let is_shortest =
                    pipe.room > 0 && self.distance_through(node, pipe) == self.distances[pipe.to];
                if is_shortest {
                    path.push(index);
                } else {
                    tried[node] += 1;
                }
            } else if let Some(dead_end) = path.pop() {
                tried[self.pipes[reverse(dead_end)].to] += 1;
            } else {
                return sent;
            }
        }
    }
}
