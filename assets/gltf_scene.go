package assets

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// readTrees checks that the nodes form trees, and finds the default scene's.
func (r *gltfReader) readTrees() {
	parents := r.parents()
	if r.err != nil {
		return
	}
	if scene := r.file.Scene; scene.Set && !r.ok(scene.Check("scene", len(r.file.Scenes))) {
		return
	}
	listedIn := slices.Repeat([]int{-1}, len(parents))
	for i, scene := range r.file.Scenes {
		at := fmt.Sprintf("scenes[%d].nodes", i)
		roots := r.nodeIndices(at, scene.Nodes)
		for _, root := range roots {
			if parents[root] >= 0 {
				r.fail(at, "node %d is not a root, but a child of node %d", root, parents[root])
			} else if listedIn[root] == i {
				r.fail(at, "node %d is listed twice", root)
			}
			listedIn[root] = i
		}
		if i == r.file.Scene.Index {
			r.model.Roots, r.model.Extras = roots, scene.Extras
		}
	}
	if len(r.file.Scenes) == 0 {
		for i, parent := range parents {
			if parent < 0 {
				r.model.Roots = append(r.model.Roots, i)
			}
		}
	}
}

// parents has -1 for a node that has none.
func (r *gltfReader) parents() []int {
	parents := slices.Repeat([]int{-1}, len(r.model.Nodes))
	for i := range r.model.Nodes {
		for _, child := range r.model.Nodes[i].Children {
			if parents[child] >= 0 {
				r.fail(fmt.Sprintf("nodes[%d].children", i), "node %d is already a child of node %d, so there is a cycle or a shared child", child, parents[child])
				return nil
			}
			parents[child] = i
		}
	}
	// Each climb ends at a root, at an earlier climb's trail, or in a cycle at its own.
	trail := slices.Repeat([]int{-1}, len(parents))
	for start := range parents {
		i := start
		for ; i >= 0 && trail[i] < 0; i = parents[i] {
			trail[i] = start
		}
		if i >= 0 && trail[i] == start {
			r.fail(fmt.Sprintf("nodes[%d].children", i), "there is a cycle: the node is its own ancestor")
		}
	}
	return parents
}

func (r *gltfReader) readCameras() {
	r.cameras = make([]*Camera, len(r.file.Cameras))
	for i, in := range r.file.Cameras {
		at := fmt.Sprintf("cameras[%d]", i)
		var c Camera
		var sees bool
		switch p, o := in.Perspective, in.Orthographic; in.Type {
		case "perspective":
			c = Camera{FieldOfView: p.Yfov, Near: p.Znear, Far: p.Zfar}
			sees = p.Yfov > 0 && p.Yfov < math.Pi && c.Near > 0 && (c.Far == 0 || c.Far > c.Near)
		case "orthographic":
			c = Camera{Height: 2 * mgl32.Abs(o.Ymag), Near: o.Znear, Far: o.Zfar}
			sees = c.Height > 0 && c.Near >= 0 && c.Far > c.Near
			r.finite(at+".orthographic.ymag", c.Height)
		default:
			r.fail(at+".type", "%q is not perspective or orthographic", in.Type)
		}
		if sees {
			r.cameras[i] = &c
		} else {
			r.warn(at, "it is left out, as its size, znear or zfar is out of range")
		}
	}
}

var gltfLightKinds = map[string]LightKind{"point": PointLight, "spot": SpotLight, "directional": DirectionalLight}

func (r *gltfReader) readLights() {
	for i, in := range r.file.Extensions.Punctual.Lights {
		at := fmt.Sprintf("extensions.KHR_lights_punctual.lights[%d]", i)
		kind, known := gltfLightKinds[in.Type]
		if !known {
			r.fail(at+".type", "%q is not point, spot or directional", in.Type)
		}
		light := &Light{Kind: kind, Color: mgl32.Vec3{1, 1, 1}, Intensity: max(gltfOr(in.Intensity, 1), 0), Range: max(in.Range, 0)}
		r.fill(at+".color", light.Color[:], in.Color)
		if kind == SpotLight {
			light.OuterAngle = mgl32.Clamp(gltfOr(in.Spot.OuterConeAngle, math.Pi/4), 0, math.Pi/2)
			light.InnerAngle = mgl32.Clamp(in.Spot.InnerConeAngle, 0, light.OuterAngle)
		}
		r.lights = append(r.lights, light)
	}
}
