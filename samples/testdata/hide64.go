package main

import (
	"os"

	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/vk"
)

// The tests add this file to each program. With TEST_HIDE_64_BITS=1, devices
// then claim to have neither 64-bit integers nor doubles, like some of Intel's.
func init() {
	if os.Getenv("TEST_HIDE_64_BITS") != "1" {
		return
	}
	driver.LoadTable = func() (*vk.Table, error) {
		table, err := vk.Load()
		if err != nil {
			return nil, err
		}
		getFeatures := table.GetPhysicalDeviceFeatures2
		table.GetPhysicalDeviceFeatures2 = func(d vk.PhysicalDevice, p *vk.PhysicalDeviceFeatures2) {
			getFeatures(d, p)
			p.Features.ShaderInt64 = vk.False
			p.Features.ShaderFloat64 = vk.False
		}
		return table, nil
	}
}
