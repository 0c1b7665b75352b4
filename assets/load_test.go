package assets_test

import (
	"encoding/base64"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"github.com/scoria/scoria/assets"
	. "github.com/scoria/scoria/internal/test/gputest"
)

func TestLoadModelGoesByContent(t *testing.T) {
	f, members := gltfTriangle(), onePrimitive(`"attributes":{"POSITION":0}`)
	for _, data := range []string{
		f.glb(members),
		f.glb(members) + "trailing",
		packGLB(f.text("", members)+"\x00\x00\x00\x00"[len(f.text("", members))%4:], f.bin),
		"\xef\xbb\xbf\r\n " + f.text("../b%C3%BCffer%20s/a.bin", members),
		f.text("data:application/octet-stream;base64,"+base64.StdEncoding.EncodeToString(f.bin), members),
		f.text("data:,"+url.PathEscape(string(f.bin)), members),
	} {
		for _, name := range []string{"models/a.glb", "models/a.gltf", "models/a.obj", "models/a"} {
			wantModelBox(t, Must(assets.LoadModel(Files(name, data, "büffer s/a.bin", string(f.bin)), name, assets.Limits{}))(t), 0, 0, 0, 1, 1, 0)
		}
	}
	WantError(t, Err(assets.LoadModel(Files("a.fbx", "Kaydara"), "a.fbx", assets.Limits{})), "a.fbx is not a glTF, GLB or OBJ")
	WantError(t, Err(assets.LoadModel(Files(), "a.glb", assets.Limits{})), "a.glb", "not exist")
}

func TestOpenStaysInTheFolder(t *testing.T) {
	dir, picture := t.TempDir(), greyPNG(t, 1)
	Check(t, os.CopyFS(dir, Files("x.png", picture, "model/y.png", picture, "model/a.glb", gltfTriangle().glb(
		`"images":[{"uri":"../x.png"},{"uri":"out.png"},{"uri":"up/x.png"},{"uri":"in.png"}],
		"textures":[{"source":0},{"source":1},{"source":2},{"source":3}],
		"materials":[{"normalTexture":{"index":3}},{"normalTexture":{"index":2}},{"normalTexture":{"index":1}},{"normalTexture":{"index":0}}]`))))
	for link, target := range map[string]string{"model/out.png": "../x.png", "model/up": "..", "model/in.png": "y.png", "link.glb": "model/a.glb"} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Skip("there are no symbolic links here:", err)
		}
	}
	for _, path := range []string{"model/a.glb", "link.glb"} {
		fsys, name, err := assets.Open(filepath.Join(dir, path))
		Check(t, err)
		wantModelWarnings(t, Must(assets.LoadModel(fsys, name, assets.Limits{}))(t), "images[0]", "images[1]", "images[2]")
	}
	WantEqual(t, Must(assets.LoadModel(os.DirFS(dir), "model/a.glb", assets.Limits{}))(t).Warnings, nil)
}

func TestOnlyPicturesComeFromOutsideTheFolder(t *testing.T) {
	dir, picture, f := t.TempDir(), greyPNG(t, 1), gltfTriangle()
	textured := func(uri string) string {
		return f.glb(`"images":[{"uri":"` + uri + `"}],"textures":[{"source":0}],"materials":[{"normalTexture":{"index":0}}]`)
	}
	Check(t, os.CopyFS(dir, Files(
		"Textures/X.png", picture, "notes.txt", picture, "buffer.png", string(f.bin), "m.mtl", "newmtl a",
		"a/b/exact.glb", textured("../../Textures/X.png"), "a/b/folded.glb", textured(`..\\..\\textures\\x.PNG`),
		"a/text.glb", textured("../notes.txt"), "a/link.glb", textured("../link.png"), "a/library.obj", "mtllib ../m.mtl\nv 0 0 0",
		"a/buffer.gltf", f.text("../buffer.png", onePrimitive(`"attributes":{"POSITION":0}`)),
	)))
	if err := os.Symlink("notes.txt", filepath.Join(dir, "link.png")); err != nil {
		t.Skip("there are no symbolic links here:", err)
	}
	load := func(path string) (*assets.Model, error) {
		fsys, name, err := assets.OpenWithPictures(filepath.Join(dir, path))
		Check(t, err)
		return assets.LoadModel(fsys, name, assets.Limits{})
	}
	for path, warnings := range map[string][]string{
		"a/b/exact.glb": nil, "a/b/folded.glb": nil, "a/text.glb": {"not a picture"}, "a/link.glb": {"not a picture"}, "a/library.obj": {"../m.mtl lies outside"},
	} {
		objWarnings(t, Must(load(path))(t), warnings...)
	}
	WantError(t, Err(load("a/buffer.gltf")), "../buffer.png lies outside")

	// Any other file system is never even asked.
	wantModelWarnings(t, Must(assets.LoadModel(strictFS{t: t, FS: os.DirFS(filepath.Join(dir, "a"))}, "b/exact.glb", assets.Limits{}))(t), "lies outside")
}

type strictFS struct {
	fs.FS
	t *testing.T
}

func (s strictFS) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		s.t.Errorf("the loader asked for %s", name)
	}
	return s.FS.Open(name)
}

// gltfGrid is a GLB of about so many triangles, with positions, normals and texture coordinates.
func gltfGrid(triangles int) string {
	const columns = 1000
	rows := triangles / 2 / columns
	var positions, normals, uvs []float32
	var indices []uint32
	for i := range uint32((rows + 1) * (columns + 1)) {
		x, z := i%(columns+1), i/(columns+1)
		positions, normals, uvs = append(positions, float32(x), 0, float32(z)), append(normals, 0, 1, 0), append(uvs, float32(x), float32(z))
		if x < columns && int(z) < rows {
			indices = append(indices, i, i+columns+1, i+1, i+1, i+columns+1, i+columns+2)
		}
	}
	f := &gltfFile{}
	addAccessor(f, "VEC3", positions...)
	addAccessor(f, "VEC3", normals...)
	addAccessor(f, "VEC2", uvs...)
	addAccessor(f, "SCALAR", indices...)
	return f.glb(onePrimitive(`"attributes":{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2},"indices":3`))
}

func TestGLTFBeyond16BitIndices(t *testing.T) {
	m := Must(loadGLB(gltfGrid(200_000)))(t)
	wantPrinted(t, m.Triangles(), "200000")
	wantModelBox(t, m, 0, 0, 0, 1000, 0, 100)
}

func BenchmarkLoadGLB(b *testing.B) {
	for _, millions := range []int{1, 10} {
		b.Run(fmt.Sprint(millions, "M"), func(b *testing.B) {
			path, data := filepath.Join(b.TempDir(), "grid.glb"), gltfGrid(millions*1e6)
			Check(b, os.WriteFile(path, []byte(data), 0o644))
			fsys, name, err := assets.Open(path)
			Check(b, err)
			b.SetBytes(int64(len(data)))
			b.ReportAllocs()
			for b.Loop() {
				Must(assets.LoadModel(fsys, name, assets.Limits{}))(b)
			}
		})
	}
}
