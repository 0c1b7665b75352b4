// Package unwrap leads from gpu's public types to what stands behind them. Package compute needs that to build and
// dispatch kernels and to make compressed textures, and the tuner to see which resources a list writes.
// All else uses gpu's own methods.
package unwrap

import (
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/command"
	"github.com/scoria/scoria/internal/device"
)

// Commands returns the list behind c.
func Commands(c *gpu.Commands) *command.List { return (*command.List)(c) }

// Device returns the device or scope behind d.
func Device(d *gpu.Device) *device.Device { return (*device.Device)(d) }
