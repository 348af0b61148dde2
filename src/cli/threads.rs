//! The pool of threads that a command runs in, and `--jobs`.

use std::num::NonZeroUsize;

use crate::limits;

/// Runs a command, and all the parallel work that it starts, on threads with large stacks.
pub fn run_in_pool<T: Send>(jobs: Option<NonZeroUsize>, command: impl FnOnce() -> T + Send) -> T {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(thread_count(jobs, cores))
        .stack_size(limits::STACK_BYTES)
        .build();
    match pool {
        Ok(pool) => pool.install(command),
        // If the system refuses those threads, rayon's default ones serve for most games.
        Err(_) => command(),
    }
}

fn thread_count(jobs: Option<NonZeroUsize>, cores: usize) -> usize {
    match jobs {
        Some(jobs) => jobs.get().min(cores),
        None => cores,
    }
}
