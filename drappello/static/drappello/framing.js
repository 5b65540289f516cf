// Shows the square that a portrait's sliders cut from its picture, as characters/portraits.py will cut it.
const framing = document.getElementById("framing");
const canvas = framing.querySelector("canvas");
const { zoom, across, down, picture: file } = framing.closest("form").elements;
const picture = new Image();

function square() {
  const { naturalWidth: width, naturalHeight: height } = picture;
  const side = (Math.min(width, height) * 100) / zoom.value;
  return { side, spareAcross: width - side, spareDown: height - side };
}

function draw() {
  const { side, spareAcross, spareDown } = square();
  const paint = canvas.getContext("2d");
  paint.fillStyle = "white";
  paint.fillRect(0, 0, canvas.width, canvas.height);
  paint.drawImage(picture, (spareAcross * across.value) / 100, (spareDown * down.value) / 100, side, side, 0, 0, canvas.width, canvas.height);
}

picture.addEventListener("load", () => {
  framing.hidden = false;
  draw();
});
picture.addEventListener("error", () => (framing.hidden = true));
framing.addEventListener("input", draw);

// A tap brings that spot to the middle.
canvas.addEventListener("click", ({ offsetX, offsetY }) => {
  const { side, spareAcross, spareDown } = square();
  if (spareAcross) across.valueAsNumber += (100 * side * (offsetX / canvas.clientWidth - 0.5)) / spareAcross;
  if (spareDown) down.valueAsNumber += (100 * side * (offsetY / canvas.clientHeight - 0.5)) / spareDown;
  draw();
});

file.addEventListener("change", () => {
  if (!file.files.length || file.files[0].size > file.dataset.mostBytes) return;
  Object.entries({ zoom: 100, across: 50, down: 0 }).forEach(([name, value]) => (file.form.elements[name].value = value));
  const reader = new FileReader();
  reader.addEventListener("load", () => (picture.src = reader.result));
  reader.readAsDataURL(file.files[0]);
});

if (framing.dataset.picture) picture.src = framing.dataset.picture;
