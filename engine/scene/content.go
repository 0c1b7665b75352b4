package scene

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/render/lit"
)

// A content is one version of a model, on the device. The model uses it while it is the newest, and so does each placing of it.
type content struct {
	*assets.Model
	meshes    map[*assets.Geometry]*lit.Mesh
	materials map[*assets.Material]*lit.Material
	lightsOn  map[*assets.Light]bool
	// clips names the animations in the file's order.
	clips      []string
	animations map[string]*assets.Animation
	// order has the nodes to place, each after its parent: first those that are shown, and then joints that lie outside the scene.
	order, parents []int
	shown          int

	owned []io.Closer
	users atomic.Int32
}

// newContent has no meshes or textures until it is uploaded.
func newContent(data *assets.Model) *content {
	c := &content{
		Model:      data,
		meshes:     map[*assets.Geometry]*lit.Mesh{},
		materials:  map[*assets.Material]*lit.Material{nil: {Metallic: 1}}, // glTF's default
		lightsOn:   map[*assets.Light]bool{},
		animations: map[string]*assets.Animation{},
	}
	c.users.Store(1)
	c.sortNodes()
	c.nameClips()
	for i := range data.Nodes {
		if light := data.Nodes[i].Light; isOn(light) {
			c.lightsOn[light] = true
		}
	}
	return c
}

func (c *content) release() {
	if c != nil && c.users.Add(-1) == 0 {
		for _, each := range c.owned {
			_ = each.Close() // none can fail
		}
	}
}

// nameClips gives its number to a clip that has no name of its own.
func (c *content) nameClips() {
	for i, a := range c.Animations {
		name := a.Name
		if name == "" || c.animations[name] != nil {
			name = strconv.Itoa(i)
		}
		c.clips = append(c.clips, name)
		c.animations[name] = cmp.Or(c.animations[name], a)
	}
}

// isOn is false where a model's zero colour or intensity would be taken for a default.
func isOn(light *assets.Light) bool {
	return light != nil && light.Intensity != 0 && light.Color != mgl32.Vec3{}
}

func (c *content) sortNodes() {
	c.parents, c.order = slices.Repeat([]int{-1}, len(c.Nodes)), slices.Clone(c.Roots)
	for i, n := range c.Nodes {
		for _, child := range n.Children {
			c.parents[child] = i
		}
	}
	listed := make([]bool, len(c.Nodes))
	for i := 0; i < len(c.order); i++ {
		c.order, listed[c.order[i]] = append(c.order, c.Nodes[c.order[i]].Children...), true
	}
	c.shown = len(c.order)
	skinsSeen := map[*assets.Skin]bool{nil: true}
	for _, i := range c.order[:c.shown] {
		skin := c.Nodes[i].Skin
		if skinsSeen[skin] {
			continue
		}
		skinsSeen[skin] = true
		for _, joint := range skin.Joints {
			start := len(c.order)
			for node := joint; node >= 0 && !listed[node]; node = c.parents[node] {
				listed[node] = true
				c.order = append(c.order, node)
			}
			slices.Reverse(c.order[start:])
		}
	}
}
