#version 120
uniform sampler2D image0, image1, image2; // filled, empty, mask
uniform float fill, feather;
varying vec2 uv;

void main() {
    float front = fill * (1.0 + 2.0 * feather) - feather;
    float unfilled = smoothstep(front - feather, front + feather, texture2D(image2, uv).r);
    gl_FragColor = mix(texture2D(image0, uv), texture2D(image1, uv), unfilled);
}
