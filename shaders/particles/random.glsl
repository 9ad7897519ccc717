// The next number in [0, 1) of a permuted congruential sequence (O'Neill 2014).
float random(inout uint state) {
  state = state * 747796405u + 2891336453u;
  uint mixed = (state ^ (state >> (4u + (state >> 28)))) * 277803737u;
  state = mixed ^ (mixed >> 22);
  return float(state >> 8) / 16777216.0;
}
