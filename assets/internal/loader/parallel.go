package loader

import "github.com/scoria/scoria/internal/parallel"

// Parallel calls job for each index below count, on all cores. It starts no more after a failure, and returns the error of the lowest index.
func Parallel(count int, job func(i int) error) error { return parallel.For(count, job) }
