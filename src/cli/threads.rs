//! The pool of threads that a command runs in, and `--jobs`.

use std::num::NonZeroUsize;

use crate::limits;

/// The most threads that `--jobs` gives, unless the machine has more cores than this. Each thread
/// reserves `limits::STACK_BYTES` of address space.
const MOST_THREADS: usize = 64;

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
        Some(jobs) => jobs.get().min(MOST_THREADS.max(cores)),
        None => cores,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jobs_may_exceed_the_cores_up_to_a_bound() {
        let threads = |jobs, cores| thread_count(NonZeroUsize::new(jobs), cores);
        assert_eq!(thread_count(None, 2), 2);
        assert_eq!(threads(1, 2), 1);
        assert_eq!(threads(100_000, 2), MOST_THREADS);
        assert_eq!(threads(100_000, 128), 128);
        assert_eq!(run_in_pool(NonZeroUsize::new(9), rayon::current_num_threads), 9);
    }
}
