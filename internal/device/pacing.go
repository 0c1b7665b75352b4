package device

import "sync/atomic"

// Pacing is what the loop tells renderers about time. It is safe for concurrent use.
type Pacing struct {
	live atomic.Bool
	slow atomic.Uint64
}

// PacingOf returns the pacing that a device shares with its scopes.
func PacingOf(d *Device) *Pacing { return Shared[Pacing](d) }

// Live reports that a real-time loop is running. While none is, a renderer waits for
// its background work and makes no choice by timing, so that runs repeat.
func (p *Pacing) Live() bool { return p.live.Load() }

// SetLive sets what Live reports.
func (p *Pacing) SetLive(live bool) { p.live.Store(live) }

// Slow counts the times that the loop has found the GPU too slow for a sustained period.
func (p *Pacing) Slow() uint64 { return p.slow.Load() }

// ReportSlow adds one to Slow.
func (p *Pacing) ReportSlow() { p.slow.Add(1) }
