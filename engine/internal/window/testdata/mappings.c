// Runs gamepad.h against GLFW's own input.c, with a made-up joystick.
// Each line of input is a mapping and some actions, with tabs between: "a2=-1" moves an axis, "b3=1" presses a button and "h0=4" a hat.
// Each line of output is the six axes, or "rejected" if GLFW does not take the mapping.

#define _GLFW_OSMESA
#include "input.c"
#include "../gamepad.h"

#include <stddef.h>
#include <stdio.h>

_Static_assert(sizeof(padState) == sizeof(GLFWgamepadstate), "state");
_Static_assert(offsetof(padState, axes) == offsetof(GLFWgamepadstate, axes), "state's axes");
_Static_assert(offsetof(padMapping, name) == offsetof(_GLFWmapping, name), "name");
_Static_assert(offsetof(padMapping, axes) == offsetof(_GLFWmapping, axes), "mapping's axes");
_Static_assert(sizeof(padElement) == sizeof(_GLFWmapelement), "element");

_GLFWlibrary _glfw = {.initialized = GLFW_TRUE};
void _glfwInputError(int code, const char *format, ...) {}
float _glfw_fminf(float a, float b) { return a < b ? a : b; }
float _glfw_fmaxf(float a, float b) { return a > b ? a : b; }
int _glfwPlatformPollJoystick(_GLFWjoystick *js, int mode) { return GLFW_TRUE; }
void _glfwPlatformUpdateGamepadGUID(char *guid) {}

int main(void) {
	char line[2048];
	while (fgets(line, sizeof line, stdin)) {
		float axes[256] = {0};
		unsigned char buttons[256] = {0}, hats[256] = {0};
		_GLFWmapping mapping = {{0}};
		if (!parseMapping(&mapping, strtok(line, "\t"))) {
			puts("rejected");
			continue;
		}
		for (char *action; (action = strtok(NULL, "\t"));) {
			char kind;
			int index, value;
			if (sscanf(action, "%c%d=%d", &kind, &index, &value) != 3) continue;
			if (kind == 'a') axes[index] = value;
			if (kind == 'b') buttons[index] = value;
			if (kind == 'h') hats[index] = value;
		}
		_glfw.joysticks[0] = (_GLFWjoystick){.connected = GLFW_TRUE, .axes = axes, .buttons = buttons, .hats = hats, .mapping = &mapping};
		pad p = readPad(0);
		for (int i = 0; i < 6; i++) printf("%g ", p.state.axes[i] + 0.0);
		puts("");
	}
}
