//go:build !linux

package scene

// freeAddressSpace reports no limit: only Linux enforces one.
func freeAddressSpace() (bytes int64, limited bool) { return 0, false }
