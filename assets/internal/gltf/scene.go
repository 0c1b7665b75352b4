package gltf

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets/internal/model"
)

// readScenes finds the roots of the default scene.
func (r *reader) readScenes() {
	parents := r.parents()
	if scene := r.file.Scene; scene.Set && !r.ok(scene.check("scene", len(r.file.Scenes))) {
		return
	}
	for i, scene := range r.file.Scenes {
		path := fmt.Sprintf("scenes[%d].nodes", i)
		listed := r.nodeIndices(path, scene.Nodes)
		if i == r.file.Scene.Index {
			r.out.Roots = r.roots(path, r.withoutRepeats(path, listed), parents)
			r.out.Extras = scene.Extras
		}
	}
	if len(r.file.Scenes) == 0 {
		for i, parent := range parents {
			if parent < 0 {
				r.out.Roots = append(r.out.Roots, i)
			}
		}
	}
}

// roots allows for scenes that list nodes which have a parent. Such a node is shown under its parent if that
// is in the scene, and is otherwise taken from it.
func (r *reader) roots(path string, listed, parents []int) []int {
	isDescendant := make([]bool, len(parents))
	for stack := slices.Clone(listed); len(stack) > 0; {
		node := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		// A node's children are all marked at once, so the first tells whether it has been here.
		if children := r.out.Nodes[node].Children; len(children) > 0 && !isDescendant[children[0]] {
			for _, child := range children {
				isDescendant[child] = true
			}
			stack = append(stack, children...)
		}
	}
	var roots []int
	isRoot := make([]bool, len(parents))
	for _, node := range listed {
		if isDescendant[node] {
			r.warn(path, "node %d is not a root, and is shown only as a child of node %d", node, parents[node])
			continue
		}
		if parents[node] >= 0 {
			r.warn(path, "node %d is shown as a root, without its parent, node %d, which is not in the scene", node, parents[node])
		}
		isRoot[node] = true
		roots = append(roots, node)
	}
	for i := range r.out.Nodes {
		r.out.Nodes[i].Children = slices.DeleteFunc(r.out.Nodes[i].Children, func(child int) bool { return isRoot[child] })
	}
	return roots
}

func (r *reader) readCameras() {
	r.cameras = make([]*model.Camera, len(r.file.Cameras))
	for i, in := range r.file.Cameras {
		path := fmt.Sprintf("cameras[%d]", i)
		var c model.Camera
		var valid bool
		switch in.Type {
		case "perspective":
			p := in.Perspective
			c = model.Camera{FieldOfView: p.Yfov, Near: p.Znear, Far: p.Zfar}
			valid = p.Yfov > 0 && p.Yfov < math.Pi && c.Near > 0 && (c.Far == 0 || c.Far > c.Near)
		case "orthographic":
			o := in.Orthographic
			c = model.Camera{Height: 2 * mgl32.Abs(o.Ymag), Near: o.Znear, Far: o.Zfar}
			valid = c.Height > 0 && c.Near >= 0 && c.Far > c.Near
			r.checkFinite(path+".orthographic.ymag", c.Height)
		default:
			r.warn(path+".type", "%q is not perspective or orthographic, so the camera is ignored", in.Type)
			continue
		}
		if valid {
			r.cameras[i] = &c
		} else {
			r.warn(path, "it is ignored, as its size, znear or zfar is out of range")
		}
	}
}

var lightKinds = map[string]model.LightKind{"point": model.PointLight, "spot": model.SpotLight, "directional": model.DirectionalLight}

func (r *reader) readLights() {
	r.lights = make([]*model.Light, len(r.file.Extensions.Punctual.Lights))
	for i, in := range r.file.Extensions.Punctual.Lights {
		path := fmt.Sprintf("extensions.KHR_lights_punctual.lights[%d]", i)
		kind, known := lightKinds[in.Type]
		if !known {
			r.warn(path+".type", "%q is not point, spot or directional, so the light is ignored", in.Type)
			continue
		}
		light := &model.Light{Kind: kind, Color: mgl32.Vec3{1, 1, 1}, Intensity: max(valueOr(in.Intensity, 1), 0), Range: max(in.Range, 0)}
		r.fill(path+".color", light.Color[:], in.Color)
		if kind == model.SpotLight {
			light.OuterAngle = mgl32.Clamp(valueOr(in.Spot.OuterConeAngle, math.Pi/4), 0, math.Pi/2)
			light.InnerAngle = mgl32.Clamp(in.Spot.InnerConeAngle, 0, light.OuterAngle)
		}
		r.lights[i] = light
	}
}
