package scene

import (
	"cmp"
	"fmt"

	"github.com/scoria/scoria/assets"
)

// A budget is the memory that one version of a model may take.
type budget struct {
	bytes int64
	// lowered is set if that is less than Limits.Bytes, because the process cannot map so much.
	lowered bool
}

// newBudget takes a Limits.Bytes. Go cannot recover from running out of address space, so under a limit on that, a model gets at most
// half of what is left. The rest is for garbage, and for the stacks and arenas of threads that have yet to start.
func newBudget(limit int64) budget {
	limit = cmp.Or(limit, assets.DefaultBytes)
	if free, limited := freeAddressSpace(); limited && free/2 < limit {
		return budget{bytes: max(free/2, 1), lowered: true}
	}
	return budget{bytes: limit}
}

// explain adds the true cause to a refusal, if raising Limits.Bytes would not be enough.
func (b budget) explain(refusal error) error {
	if !b.lowered {
		return refusal
	}
	return fmt.Errorf("%w, and first the process's limit on address space (ulimit -v), which leaves no more than that", refusal)
}
