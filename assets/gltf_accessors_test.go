package assets_test

import (
	"strings"
	"testing"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
)

func TestAccessorsThatAreAlikeShareTheirVertices(t *testing.T) {
	const accessor = `{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}`
	model := Must(assets.LoadModel(Files("a.bin", strings.Repeat("\x00", 36), "m.gltf", `{"asset":{"version":"2.0"},"nodes":[{"mesh":0}],
		"buffers":[{"uri":"a.bin","byteLength":36}],"bufferViews":[{"buffer":0,"byteLength":36}],"accessors":[`+accessor+`,`+accessor+`],
		"meshes":[{"primitives":[{"attributes":{"POSITION":0}},{"attributes":{"POSITION":1},"mode":0}]}]}`), "m.gltf", assets.Limits{}))(t)
	if parts := model.Nodes[0].Mesh.Parts; &parts[0].Positions[0] != &parts[1].Positions[0] {
		t.Error("each part has its own positions")
	}
}
