package format

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// registry is the part of Khronos' vk.xml that describes formats.
type registry struct {
	Enums []struct {
		Name  string `xml:"name,attr"`
		Value string `xml:"value,attr"`
	} `xml:"enums>enum"`
	Formats []struct {
		Name       string `xml:"name,attr"`
		Bytes      int    `xml:"blockSize,attr"`
		Extent     string `xml:"blockExtent,attr"`
		Components []struct {
			Name    string `xml:"name,attr"`
			Numeric string `xml:"numericFormat,attr"`
		} `xml:"component"`
		SPIRV struct {
			Name string `xml:"name,attr"`
		} `xml:"spirvimageformat"`
	} `xml:"formats>format"`
}

func readRegistry(t *testing.T) (r registry) {
	for _, prefix := range []string{os.Getenv("VULKAN_SDK"), "/usr", "/usr/local", "/opt/homebrew", os.Getenv("MINGW_PREFIX")} {
		data, err := os.ReadFile(filepath.Join(prefix, "share", "vulkan", "registry", "vk.xml"))
		if err != nil {
			continue
		}
		if err := xml.Unmarshal(data, &r); err != nil {
			t.Fatal(err)
		}
		return r
	}
	t.Fatal("vk.xml not found: install libvulkan-dev, or set VULKAN_SDK")
	return r
}

func TestTheTableMatchesVulkansRegistry(t *testing.T) {
	r := readRegistry(t)
	numbers := map[string]string{}
	for _, e := range r.Enums {
		numbers[e.Name] = e.Value
	}
	described := map[string]Info{}
	for _, f := range r.Formats {
		info := Info{
			Block:    Block{Bytes: f.Bytes},
			Channels: len(f.Components),
			Numeric:  map[string]Numeric{"UNORM": Unorm, "SRGB": SRGB, "SFLOAT": Float, "UFLOAT": Float, "UINT": Uint}[f.Components[0].Numeric],
			GLSL:     strings.ToLower(f.SPIRV.Name),
		}
		if strings.Contains(f.Name, "_SNORM") { // some versions of vk.xml call BC4's and BC5's signed channels sRGB
			info.Numeric = Snorm
		}
		if _, err := fmt.Sscanf(cmp.Or(f.Extent, "1,1"), "%d,%d", &info.Block.Width, &info.Block.Height); err != nil {
			t.Fatal(err)
		}
		for _, c := range f.Components {
			info.Aspects |= cmp.Or(map[string]Aspects{"D": Depth, "S": Stencil}[c.Name], Color)
		}
		described[numbers[f.Name]] = info
	}
	for _, got := range Table {
		want := described[fmt.Sprint(got.Vulkan)]
		want.Name, want.Doc, want.Vulkan = got.Name, got.Doc, got.Vulkan
		if got.Name == "SRGB8" { // shaders store to it through a UNORM view
			want.GLSL = got.GLSL
		}
		if got != want {
			t.Errorf("the table has %+v, and vk.xml %+v", got, want)
		}
	}
}

func TestSizeCountsWholeBlocks(t *testing.T) {
	bc1 := Info{Block: Block{Width: 4, Height: 4, Bytes: 8}}
	for size, want := range map[[2]int]int{{1, 1}: 8, {4, 4}: 8, {5, 4}: 16, {9, 5}: 48} {
		if got := bc1.Size(size[0], size[1]); got != want {
			t.Errorf("%v takes %d bytes, want %d", size, got, want)
		}
	}
}
