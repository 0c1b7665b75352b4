package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/shaders"
)

func info(args []string) error {
	if len(args) > 0 {
		return usageError("info takes no arguments")
	}
	if compilers := shaders.Compilers(); len(compilers) > 0 {
		fmt.Println("GLSL compilers:", quoteIfNeeded(strings.Join(compilers, ", ")))
	} else {
		fmt.Println("GLSL compilers: none; to edit GLSL, install glslang (Debian and Ubuntu: glslang-tools) or glslc")
	}
	devices, err := gpu.Devices()
	if err != nil {
		return err
	}
	for _, d := range devices {
		printDevice(d)
	}
	if !slices.ContainsFunc(devices, func(d gpu.DeviceInfo) bool { return d.Unusable == "" }) {
		return errors.New("no device can be used; update the graphics driver, or install mesa-vulkan-drivers to run without a GPU")
	}
	d, err := gpu.Open(gpu.DeviceConfig{CacheDir: "off"})
	if err != nil {
		return err
	}
	fmt.Println("\nIn use:", quoteIfNeeded(d.Info().Name))
	fmt.Println("Validation:", validation())
	return d.Close()
}

func validation() string {
	d, err := gpu.Open(gpu.DeviceConfig{CacheDir: "off", Validate: true})
	if err == nil {
		err = d.Close()
	}
	if err != nil {
		return "not available: " + errorText(err)
	}
	return "available; SCORIA_VALIDATE=1 turns it on"
}

func printDevice(d gpu.DeviceInfo) {
	kind := "GPU"
	if d.Software {
		kind = "software"
	} else if d.Integrated {
		kind = "integrated GPU"
	}
	fmt.Printf("\n%s (%s)\n", quoteIfNeeded(d.Name), kind)
	if d.Unusable != "" {
		fmt.Println("  cannot be used:", d.Unusable)
		return
	}
	l := d.Limits
	fmt.Printf("  driver      %s, Vulkan %s\n", quoteIfNeeded(strings.TrimSpace(d.Driver)), d.Vulkan)
	fmt.Printf("  memory      %d MiB\n", l.MemoryBytes>>20)
	fmt.Printf("  buffers     up to %d MiB, of which a shader sees %d MiB at a time\n", l.BufferBytes>>20, l.ShaderBufferBytes>>20)
	fmt.Printf("  images      up to %d pixels a side, and %d layers\n", l.ImageSize, l.ImageLayers)
	fmt.Printf("  workgroups  up to %d threads and %d KiB of shared memory, in subgroups of %s\n", l.GroupThreads, l.SharedBytes>>10, subgroupSizes(l))
	fmt.Printf("  dispatches  up to %d x %d x %d workgroups before they are split\n", l.Groups[0], l.Groups[1], l.Groups[2])
}

// subgroupSizes gives a range where the driver picks a size for each kernel.
func subgroupSizes(l gpu.Limits) string {
	if l.MinSubgroupSize < l.SubgroupSize {
		return fmt.Sprintf("%d to %d", l.MinSubgroupSize, l.SubgroupSize)
	}
	return fmt.Sprint(l.SubgroupSize)
}
