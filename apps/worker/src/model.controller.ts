import { Controller } from '@nestjs/common';
import type { ModelView } from '@warrant/contracts';
import { readModelSettings } from '@warrant/model';
import { Config, Serves } from '@warrant/platform';

/** When the services run apart, only the worker has the model's settings. */
@Controller()
export class ModelController {
  constructor(private readonly config: Config) {}

  @Serves('model.describe')
  describe(): ModelView {
    return { model: readModelSettings(this.config.env)?.models.standard ?? null };
  }
}
