import { describe, expect, test } from 'vitest';
import {
  DirectionalLight,
  Mesh,
  OrthographicCamera,
  plane,
  PointLight,
  SpotLight,
  StandardMaterial,
} from 'scengine-ts';
import { seededRandom } from '../support/random.js';
import { expectLight, frontView, panel, sceneOf, sharedStage, viewFrom } from '../support/stage.js';

const stage = sharedStage({ width: 33 });
const matte = new StandardMaterial({ specular: 0 });
const darkScene = (nodes) => sceneOf(nodes, { ambient: [0, 0, 0] });
const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);
const unit = (v) => v.map((value) => value / Math.hypot(...v));

/** What a white matte surface shows, by KHR_lights_punctual. */
function shine(lamp, point, normal) {
  const toLamp = lamp.position.map((value, i) => value - point[i]);
  const distance = Math.hypot(...toLamp);
  let lux = (lamp.intensity * Math.max(1 - (distance / lamp.range) ** 4, 0)) / distance ** 2;
  if (lamp instanceof SpotLight) {
    const [rim, core] = [Math.cos(lamp.angle), Math.cos(lamp.innerAngle)];
    lux *= Math.min(Math.max((-dot(lamp.direction, toLamp) / distance - rim) / (core - rim), 0), 1) ** 2;
  }
  return lamp.color.map((channel) => (channel * lux * Math.max(dot(normal, toLamp) / distance, 0)) / Math.PI);
}

describe('analytic values', () => {
  test('a point light falls with the square of the distance, and with its range as glTF says', async () => {
    const lamp = new PointLight({ intensity: Math.PI });
    const view = frontView(darkScene([panel(matte), lamp]));
    for (const distance of [1, 2, 5]) {
      lamp.setPosition([0, 0, distance]);
      expectLight((await stage.draw(view)).at(), 1 / distance ** 2);
    }
    lamp.setPosition([0, 0, 1]).range = 1.25;
    expectLight((await stage.draw(view)).at(), 1 - 0.8 ** 4);
  });

  test("a spot's cone fades from its inner angle to its outer", async () => {
    const spot = new SpotLight({ position: [0, 0, 1], intensity: 3, angle: 0.7, innerAngle: 0.3 });
    const picture = await stage.draw(frontView(darkScene([panel(matte), spot])));
    for (let column = 16; column < 33; column++) {
      expectLight(picture.rgba(column, 16).slice(0, 3), shine(spot, [(column - 16) / 16.5, 0, 0], [0, 0, 1]));
    }
    expect([picture.rgba(16, 16)[0] > 240, picture.rgba(31, 16)[0]]).toEqual([true, 0]);
  });

  test("the highlight is glTF's GGX, for metal and non-metal", async () => {
    const color = [0.9, 0.5, 0.2];
    const material = new StandardMaterial({ color });
    const sun = new DirectionalLight({ intensity: 0.2 });
    const view = frontView(darkScene([panel(material), sun]));
    view.camera.setPosition([-3, 0, 4]).lookAt([0, 0, 0]);
    const eye = [-0.6, 0, 0.8];
    for (const [metallic, roughness, specular] of [
      [0, 0.3, 1],
      [0, 0.2, 0.5],
      [1, 0.45, 1],
      [0.5, 0.9, 1],
    ]) {
      Object.assign(material, { metallic, roughness, specular });
      for (const light of [[0.6, 0, 0.8], unit([0.7, 0.1, 0.7]), unit([0, -1, 1])]) {
        sun.direction = light.map((value) => -value);
        const half = unit(light.map((value, i) => value + eye[i]));
        const a2 = roughness ** 4;
        const visibility =
          0.5 /
          (light[2] * Math.sqrt(a2 + (1 - a2) * eye[2] ** 2) +
            eye[2] * Math.sqrt(a2 + (1 - a2) * light[2] ** 2));
        const lobe = (visibility * a2) / (Math.PI * (half[2] ** 2 * (a2 - 1) + 1) ** 2);
        const fresnel = (f0) => f0 + (1 - f0) * (1 - dot(eye, half)) ** 5;
        const share = specular * fresnel(0.04);
        const brdf = color.map(
          (c) => (1 - metallic) * (((1 - share) * c) / Math.PI + share * lobe) + metallic * fresnel(c) * lobe,
        );
        expectLight(
          (await stage.draw(view)).at(),
          brdf.map((value) => 0.2 * light[2] * value),
        );
      }
    }
  });
});

describe('clusters', () => {
  function scatter(count, seed) {
    const random = seededRandom(seed);
    return Array.from({ length: count }, (_, i) => {
      const position = [30 * random() - 15, 0.2 + random(), 10 - 50 * random()];
      const options = {
        position,
        color: [random(), random(), random()],
        intensity: 0.25,
        range: 0.5 + 6 * random() ** 3,
      };
      if (i % 3) return new PointLight(options);
      return new SpotLight({
        ...options,
        direction: [random() - 0.5, -random(), random() - 0.5],
        angle: 0.3 + 1.2 * random(),
      });
    });
  }

  test.each([
    ['an opaque surface', 1, false],
    ['glass', 0.5, false],
    ['an orthographic view', 1, true],
  ])('1,500 lamps on %s equal the sum of every one', async (_, opacity, isFlat) => {
    stage.resize(64, 40);
    const lamps = scatter(1500, 3);
    const floor = new Mesh(plane({ size: 400 }), new StandardMaterial({ specular: 0, opacity }));
    const view = viewFrom(darkScene([floor, ...lamps]), [0, 1, 8], [1, 0, 5], {
      antialias: false,
      viewport: [0.25, 0, 0.75, 1],
    });
    if (isFlat)
      view.camera = new OrthographicCamera({ position: [0, 40, 25], height: 30 }).lookAt([0, 0, -15]);
    const picture = await stage.draw(view);
    // Read once, since each reading of a node's vector makes a copy.
    const plain = lamps.map((lamp) =>
      Object.create(
        lamp,
        Object.fromEntries(
          ['position', 'color', 'intensity', 'range', 'direction', 'angle', 'innerAngle'].map((name) => [
            name,
            { value: lamp[name] },
          ]),
        ),
      ),
    );
    let compared = 0;
    for (let row = 0; row < 40; row += 2) {
      for (let column = row % 3; column < 48; column += 3) {
        const hit = view.pick((column + 0.5) / 48, (row + 0.5) / 40);
        if (!hit || hit.distance > 100) continue;
        const sum = [0, 0, 0];
        for (const lamp of plain)
          shine(lamp, hit.point, [0, 1, 0]).forEach((value, c) => (sum[c] += opacity * value));
        expectLight(picture.rgba(16 + column, row).slice(0, 3), sum, 1.5);
        if (sum[0] > 0.02) compared++;
      }
    }
    expect(compared).toBeGreaterThan(100);
  });

  test('eight lamps, then 200, then none link no program, and still ones upload nothing', async () => {
    const scene = darkScene([new Mesh(plane({ size: 99 }), matte)]);
    const view = viewFrom(scene, [0, 9, 8], [0, 0, -5]);
    stage.engine.render(view);
    const links = stage.countCalls('linkProgram');
    for (const count of [8, 200, 0]) {
      const lamps = scatter(count, 4).map((lamp) => scene.add(lamp));
      expect((await stage.draw(view)).count(([red]) => red > 0) > 0).toBe(count > 0);
      stage.engine.render(view);
      expect(stage.engine.stats.uploadedBytes).toBe(0);
      for (const lamp of lamps) scene.remove(lamp);
    }
    expect(links.count).toBe(0);
  });
});
