package main

import (
	"strings"
	"testing"
)

func TestCommandsAreWrittenOrRefused(t *testing.T) {
	path, err := findRegistry()
	if err != nil {
		t.Fatal(err)
	}
	registry, err := readRegistry(path)
	if err != nil {
		t.Fatal(err)
	}
	write := func(name string) (string, error) {
		return selectBinding(registry, map[string]bool{name: true}).commandsFile()
	}
	for name, want := range map[string]string{
		"CmdSetLineWidth":    "vkCmdSetLineWidth cannot be called through purego.SyscallN: it passes the float lineWidth by value",
		"CmdSetDepthBias":    "the float depthBiasConstantFactor",
		"CmdPipelineBarrier": "it has 10 parameters",
	} {
		if _, err := write(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got error %v, want one that says %q", name, err, want)
		}
	}
	for name, want := range map[string]string{
		"CmdSetBlendConstants":   "blendConstants *[4]float32",
		"GetBufferDeviceAddress": "return DeviceAddress(call(",
		"DestroyBuffer":          "call(at[0], uintptr(device), uintptr(buffer), 0, 0, 0, 0, 0, 0)",
	} {
		if source, err := write(name); err != nil || !strings.Contains(source, want) {
			t.Errorf("%s: got error %v and this source, want %q in it:\n%s", name, err, want, source)
		}
	}
}
