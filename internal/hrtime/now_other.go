//go:build !windows

package hrtime

import "time"

// Now returns the present time.
func Now() time.Time { return time.Now() }
