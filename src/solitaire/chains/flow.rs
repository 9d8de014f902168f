//! Minimum-cost maximum flow, for small whole costs.
//!
//! Each phase finds the shortest distances, then saturates every path of that length with
//! blocking flows. Few distinct lengths occur, so there are few phases.

use std::collections::VecDeque;

#[derive(Clone, Copy)]
pub(super) struct PipeId(usize);

/// Pipes come in pairs: the one at `index ^ 1` takes flow back.
struct Pipe {
    to: usize,
    room: u32,
    cost: i32,
}

pub(super) struct Flow {
    pipes: Vec<Pipe>,
    outgoing: Vec<Vec<usize>>,
    /// Cost first, then the number of pipes.
    distances: Vec<Option<(i32, u32)>>,
}

impl Flow {
    pub fn new(nodes: usize) -> Self {
        Self { pipes: Vec::new(), outgoing: vec![Vec::new(); nodes], distances: Vec::new() }
    }

    pub fn add(&mut self, from: usize, to: usize, room: u32, cost: i32) -> PipeId {
        let index = self.pipes.len();
        self.pipes.extend([Pipe { to, room, cost }, Pipe { to: from, room: 0, cost: -cost }]);
        self.outgoing[from].push(index);
        self.outgoing[to].push(index ^ 1);
        PipeId(index)
    }

    pub fn through(&self, pipe: PipeId) -> u32 {
        self.pipes[pipe.0 ^ 1].room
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

    fn measure_from(&mut self, source: usize) {
        self.distances = vec![None; self.outgoing.len()];
        self.distances[source] = Some((0, 0));
        let (mut queue, mut is_queued) = (VecDeque::from([source]), vec![false; self.outgoing.len()]);
        while let Some(node) = queue.pop_front() {
            is_queued[node] = false;
            for pipe in self.outgoing[node].iter().map(|index| &self.pipes[*index]) {
                let further = self.distance_through(node, pipe);
                if further.is_some()
                    && (self.distances[pipe.to].is_none() || further < self.distances[pipe.to])
                {
                    self.distances[pipe.to] = further;
                    if !std::mem::replace(&mut is_queued[pipe.to], true) {
                        queue.push_back(pipe.to);
                    }
                }
            }
        }
    }

    fn distance_through(&self, from: usize, pipe: &Pipe) -> Option<(i32, u32)> {
        self.distances[from].filter(|_| pipe.room > 0).map(|(cost, pipes)| (cost + pipe.cost, pipes + 1))
    }

    /// Fills the shortest paths until none is left.
    fn saturate(&mut self, source: usize, sink: usize) -> u32 {
        let (mut tried, mut path, mut sent) = (vec![0; self.outgoing.len()], Vec::<usize>::new(), 0);
        loop {
            let node = path.last().map_or(source, |last| self.pipes[*last].to);
            if node == sink {
                let amount = path.iter().map(|index| self.pipes[*index].room).min().unwrap_or(0);
                for index in path.drain(..) {
                    self.pipes[index].room -= amount;
                    self.pipes[index ^ 1].room += amount;
                }
                sent += amount;
            } else if let Some(&index) = self.outgoing[node].get(tried[node]) {
                let pipe = &self.pipes[index];
                let is_shortest =
                    pipe.room > 0 && self.distance_through(node, pipe) == self.distances[pipe.to];
                if is_shortest { path.push(index) } else { tried[node] += 1 }
            } else if let Some(dead_end) = path.pop() {
                tried[self.pipes[dead_end ^ 1].to] += 1;
            } else {
                return sent;
            }
        }
    }
}
