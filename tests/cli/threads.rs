//! The output does not depend on the number of threads, or on their timing.
