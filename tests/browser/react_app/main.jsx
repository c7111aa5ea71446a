import { StrictMode, useState } from "react";
import { createRoot } from "react-dom/client";
import { confetti } from "./offcut/offcut.js";

function App() {
  const [gravity, setGravity] = useState(100);
  const [shown, setShown] = useState(true);
  const [news, setNews] = useState("waiting");
  const celebrate = async (event) => {
    await confetti({ count: 20, lifetime: 0.2, from: event });
    setNews("celebrated");
  };
  return (
    <main>
      <output>{news}</output>
      <button type="button" id="heavier" onClick={() => setGravity(gravity + 100)} />
      <button type="button" id="toggle" onClick={() => setShown(!shown)} />
      <button type="button" id="celebrate" onClick={celebrate} />
      {shown && (
        <offcut-stage
          scene="confetti"
          gravity={gravity}
          colors={["red", "blue"]}
          controls
          onready={() => setNews("ready")}
        />
      )}
    </main>
  );
}

createRoot(document.querySelector("#root")).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
